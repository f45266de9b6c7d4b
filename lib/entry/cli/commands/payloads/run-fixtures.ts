import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Failure, messageOf } from '@/lib/domain/failure';
import { fixtureFiles, INDEX_FILE, indexOf } from '@/lib/domain/payloads/fixture-files';
import { connect, type RemoteOptions } from '../../connect';
import { print, table } from '../../output';
import { serviceVersionOf, type ServiceVersionOptions } from '../inventory/service-version-of';

export interface FixturesOptions extends RemoteOptions, Partial<ServiceVersionOptions> {
  out: string;
}

export interface VerificationOptions extends RemoteOptions, ServiceVersionOptions {
  result: 'passed' | 'failed';
  fixtures?: string | undefined;
  link?: string | undefined;
}

const fileName = z.string().regex(/^\w[\w.~-]*\.(bin|json)$/);
const indexSchema = z.object({
  service: z.string(),
  versions: z.array(
    z.object({
      subject: z.string(),
      fingerprint: z.string(),
      records: z.array(z.object({ json: fileName, bin: fileName.nullable() })),
    }),
  ),
});

export async function runFixtures({ out, ...options }: FixturesOptions): Promise<void> {
  if (options.service !== undefined && options.manifest === undefined && options.version === undefined) {
    throw new Failure('bad-input', '--service needs --version: the published version whose manifest to use.');
  }
  const asked = serviceVersionOf({ ...options, version: options.version ?? 'unreleased' });
  const { call, env } = await connect(options);
  const set = await call('POST /api/environments/{env}/fixtures', { ...asked, env });
  const index = indexOf(set);

  // A version that the service no longer meets must not stay behind. Nothing that we didn't write is touched.
  const earlier = existsSync(join(out, INDEX_FILE)) ? readIndex(out).versions.flatMap(({ records }) => records) : [];
  try {
    mkdirSync(out, { recursive: true });
    for (const name of earlier.flatMap(({ json, bin }) => (bin === null ? json : [json, bin])))
      rmSync(join(out, name), { force: true });
    for (const [name, bytes] of fixtureFiles(set)) writeFileSync(join(out, fileName.parse(name)), bytes);
  } catch (cause) {
    throw new Failure('bad-input', `Can't write to ${out}: ${messageOf(cause)}`, { cause });
  }

  const rows = set.versions.map(({ subject, version, schemaId, certain, records }) =>
    [subject, version ?? 'unregistered', schemaId ?? '', records.length, certain ? 'will meet' : 'may meet'].map(
      String,
    ),
  );
  const listing =
    rows.length > 0 ? table([['Subject', 'Version', 'Id', 'Records', ''], ...rows]) : 'It meets no schema there.';
  print(options, { out, ...index }, () =>
    [
      `Wrote the fixtures of ${set.service} in ${env} to ${out}.`,
      listing,
      ...set.warnings.map((each) => `Warning: ${each}`),
    ].join('\n'),
  );
}

export async function runRecordVerification(options: VerificationOptions): Promise<void> {
  const asked = serviceVersionOf(options);
  const fixtures = options.fixtures === undefined ? undefined : readIndex(options.fixtures);
  const { call, env } = await connect(options);
  const result = { passed: options.result === 'passed', fixtures, link: options.link || undefined };
  const answer = await call('POST /api/environments/{env}/verifications', { ...asked, env, ...result });
  print(
    options,
    answer,
    () => `Recorded the result of ${answer.service} ${answer.version}. ${answer.verification.summary}`,
  );
}

function readIndex(folder: string): z.output<typeof indexSchema> {
  const path = join(folder, INDEX_FILE);
  try {
    return indexSchema.parse(JSON.parse(readFileSync(path, 'utf8').trim()));
  } catch (cause) {
    throw new Failure(
      'bad-input',
      `${path} is ${existsSync(path) ? 'not an index' : 'missing: it is the index'} that readership fixtures writes.`,
      { cause },
    );
  }
}
