import { Readable } from 'node:stream';
import { zipSync } from 'fflate';
import { z } from 'zod';
import { stringifyJson } from '@/lib/domain/formats/json-text';
import { nameSchema } from '@/lib/domain/inventory/manifest';
import { type FixtureFile, fixtureFiles, type FixtureSet } from '@/lib/domain/payloads/fixture-files';
import { fileStemOf, fixturesOf } from '@/lib/domain/payloads/fixtures';
import { wireFormatOf } from '@/lib/domain/payloads/payload';
import { environmentOf } from '@/lib/features/context';
import { Download } from '@/lib/features/download';
import { name } from '@/lib/features/inputs';
import { type ServiceVersionInput, serviceVersionInput } from '@/lib/features/inventory/service-version-input';
import { query, type Reading } from '@/lib/features/use-case';
import { loadMeetings } from './load-meetings';

export const getFixtures = query({
  summary: 'Generated payloads of every version that a service will meet, in wire format and as JSON',
  permission: 'read',
  input: serviceVersionInput.extend({ env: name, version: nameSchema.default('unreleased') }),
  run: loadFixtures,
});

export const downloadFixtures = query({
  summary: 'The fixtures of a published service version, as a zip file',
  permission: 'read',
  input: z.object({ env: name, service: nameSchema, version: nameSchema }),
  async run(reading, input) {
    const archive = zipSync(Object.fromEntries(fixtureFiles(await loadFixtures(reading, input))));
    return new Download(`${fileStemOf(input.service)}-fixtures.zip`, 'application/zip', Readable.from([archive]));
  },
});

async function loadFixtures(reading: Reading, input: ServiceVersionInput & { env: string }): Promise<FixtureSet> {
  const { db, now } = reading;
  const { env } = input;
  const { service, meetings, warnings } = await loadMeetings(
    { db, now, environment: environmentOf(reading, env) },
    input,
  );
  const versions: FixtureSet['versions'] = [];
  for (const { subject, version, name: about, fingerprint, schema, readers, topics, certain } of meetings) {
    const row =
      version === undefined
        ? null
        : await db.schemaVersion.findFirst({ where: { subject: { env, name: subject }, version } });
    const schemaId = row?.schemaId ?? null;
    const { payloads, problem } = fixturesOf(schema, readers);
    if (problem !== undefined) warnings.push(`No payload of ${about} can be made. ${problem}`);
    else if (schemaId === null) warnings.push(`${about} has no schema id, so it has no wire format.`);

    const stem = `${fileStemOf(subject)}.${version === undefined ? fingerprint.slice(0, 8) : `v${version}`}`;
    const records = payloads.map((payload, index): FixtureFile => ({
      name: `${stem}.${index + 1}`,
      json: stringifyJson(payload.value, 2),
      wire: schemaId === null ? null : wireFormatOf(payload, schemaId).toString('base64'),
    }));
    const { format, source } = schema;
    versions.push({
      subject,
      version: version ?? null,
      schemaId,
      fingerprint,
      certain,
      topics,
      format,
      ...source,
      records,
    });
  }
  return { service, env, versions, warnings };
}
