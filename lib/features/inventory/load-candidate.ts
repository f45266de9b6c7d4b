import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Db } from '@/lib/adapters/db/db';
import { bindingsOf } from '@/lib/domain/inventory/binding';
import type { Party, SubjectParties } from '@/lib/domain/inventory/readership';
import { checkBindings } from './check-bindings';
import { readerOf, writerOf } from './describe-placement';
import { placeEverywhere } from './place-everywhere';
import { SchemaShelf } from './schema-shelf';
import { resolveServiceVersion, type ServiceVersionInput } from './service-version-input';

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

  const subjects: SubjectParties[] = [];
  for (const [subject, placements] of await placeEverywhere(db, environment.name, bindings)) {
    const parties: SubjectParties = { subject, readers: [], writers: [] };
    for (const placement of placements) {
      if (placement.binding.direction === 'read')
        parties.readers.push(await readerOf(shelf, subject, { ...placement, party }));
      else parties.writers.push(await writerOf(shelf, subject, { ...placement, party }));
    }
    subjects.push(parties);
  }
  return { service: party.service, serviceVersion: input.version, team, subjects, warnings };
}
