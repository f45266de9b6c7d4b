import { z } from 'zod';
import { versionsInWords } from '@/lib/domain/compatibility/direction-words';
import { Failure } from '@/lib/domain/failure';
import type { Schema } from '@/lib/domain/formats/format';
import type { MeaningInput } from '@/lib/domain/meaning/find-findings';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { environmentOf } from '@/lib/features/context';
import { loadContract } from '@/lib/features/contracts/load-contract';
import { name } from '@/lib/features/inputs';
import type { ParsedVersion } from '@/lib/features/reviews/measure-findings';
import { loadSubject, type LoadedSubject } from '@/lib/features/schemas/load-subject';
import type { Reading } from '@/lib/features/use-case';
import { loadEvidence } from '@/lib/features/verdicts/load-evidence';

export const subjectInput = z.object({ env: name, subject: name });

export function openSubject(scope: Reading, { env, subject }: z.output<typeof subjectInput>): Promise<LoadedSubject> {
  return loadSubject(scope.db, environmentOf(scope, env).name, subject);
}

export function parsedVersions({ versions }: LoadedSubject): ParsedVersion[] {
  return versions.filter((version): version is ParsedVersion => version.schema !== undefined);
}

/** The version with this number, or else the newest that parses, a live one for choice. */
export function versionOf(subject: LoadedSubject, number: number | undefined): ParsedVersion {
  const parsed = parsedVersions(subject);
  const wanted = number ?? (parsed.findLast(({ deleted }) => !deleted) ?? subject.versions.at(-1))?.version;
  const found = parsed.find(({ version }) => version === wanted);
  if (found) return found;
  const problem = subject.versions.find(({ version }) => version === wanted)?.problem;
  if (problem) throw new Failure('bad-input', `Version ${wanted} of ${subject.name} doesn’t parse: ${problem}`);
  const known = versionsInWords(subject.versions.map(({ version }) => version));
  throw new Failure('not-found', `${subject.name} has no version ${wanted}. It has ${known}.`);
}

/** The schemas from before a version, oldest first. */
export function schemasBefore(subject: LoadedSubject, number: number): Schema[] {
  return parsedVersions(subject).flatMap(({ version, schema }) => (version < number ? [schema] : []));
}

/** What the meaning rules know of a subject besides its schemas. */
export async function meaningOf(
  { db }: Reading,
  { env, name }: LoadedSubject,
  { topics }: Evidence,
): Promise<Pick<MeaningInput, 'subject' | 'contract' | 'keyIdsInHeaders'>> {
  const keys = topics.filter(({ side }) => side === 'key');
  const keyIdsInHeaders = keys.length > 0 && keys.every(({ idsInHeaders }) => idsInHeaders);
  return { subject: name, contract: await loadContract(db, env, name), keyIdsInHeaders };
}

export function evidenceOf(scope: Reading, { env, name }: LoadedSubject): Promise<Evidence> {
  return loadEvidence(scope.db, environmentOf(scope, env), name, scope.now);
}
