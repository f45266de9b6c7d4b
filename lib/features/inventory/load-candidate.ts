import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Db } from '@/lib/adapters/db/db';
import { bindingsOf, type Binding } from '@/lib/domain/inventory/binding';
import { placeBindings, topicsDeclaredFor } from '@/lib/domain/inventory/place-binding';
import type { Party, SubjectParties } from '@/lib/domain/inventory/readership';
import { isPattern } from '@/lib/domain/name-pattern';
import { checkBindings } from './check-bindings';
import { readerOf, writerOf } from './describe-placement';
import { loadTopicFacts, loadTopicsOfGroups, topicNamesOf } from './load-topic-facts';
import { SchemaShelf } from './schema-shelf';
import { resolveServiceVersion, type ServiceVersionInput } from './service-version-input';
import { subjectsOfBinding } from './subjects-of-binding';

export interface Candidate {
  service: string;
  serviceVersion: string;
  team?: string | undefined;
  /** In order of name. It may hold subjects that the registry lacks. */
  subjects: SubjectParties[];
  /** Sentences on names that match nothing. */
  warnings: string[];
}

/** What a service version would read and write if it ran here. It records nothing, and refuses a wrong manifest. */
export async function loadCandidate(
  db: Db,
  environment: EnvironmentConfig,
  input: ServiceVersionInput,
  now: Date,
): Promise<Candidate> {
  const { manifest, schemas } = await resolveServiceVersion(db, input);
  const shelf = new SchemaShelf(db, environment.name, schemas);
  const bindings = bindingsOf(manifest, environment.name);
  const warnings = await checkBindings({ db, environment, now }, shelf, bindings);
  const known = await db.service.findUnique({ where: { name: manifest.service } });
  const team = (input.manifest ? manifest.team : undefined) ?? known?.team ?? undefined;
  const party: Party = {
    service: manifest.service,
    serviceVersion: input.version,
    team,
    knownBy: 'deployment',
    since: now,
  };
  const subjects = await partiesBySubject(db, environment.name, shelf, party, bindings);
  return { service: party.service, serviceVersion: input.version, team, subjects, warnings };
}

export async function partiesBySubject(
  db: Db,
  env: string,
  shelf: SchemaShelf,
  party: Party,
  bindings: readonly Binding[],
): Promise<SubjectParties[]> {
  const groups = bindings.flatMap(({ group }) => (group === undefined || isPattern(group) ? [] : group));
  const internal = (await loadTopicsOfGroups(db, env, groups)).filter(
    ({ application }) => application && groups.includes(application),
  );
  const names = new Set(internal.flatMap(({ subjects }) => subjects.map(({ subject }) => subject)));
  for (const binding of bindings) for (const subject of await subjectsOfBinding(db, env, binding)) names.add(subject);

  const all: SubjectParties[] = [];
  for (const subject of [...names].sort()) {
    const topics = await loadTopicFacts(db, env, [
      ...(await topicNamesOf(db, env, subject)),
      ...topicsDeclaredFor(subject, bindings),
    ]);
    const parties: SubjectParties = { subject, readers: [], writers: [] };
    for (const placement of placeBindings(bindings, subject, topics)) {
      if (placement.binding.direction === 'read')
        parties.readers.push(await readerOf(shelf, subject, { ...placement, party }));
      else parties.writers.push(await writerOf(shelf, subject, { ...placement, party }));
    }
    all.push(parties);
  }
  return all;
}
