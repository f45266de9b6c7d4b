import { Failure } from '@/lib/domain/failure';
import type { Reader, Writer } from '@/lib/domain/inventory/readership';
import type { Assessment } from './assessment';
import { explainHiddenRecords, explainInUse, explainRetained } from './explain/explain-deletion';
import { explainUnknownSchema } from './explain/explain-reading';
import { staleness } from './gaps';
import { writtenBy } from './history';
import { outlookOf } from './outlook';
import type { Scene } from './troubles';

/** May this version be deleted? Not while its records are retained, or a deployed service uses it. */
export function assessDeletion(version: number, { evidence, history }: Scene): Partial<Assessment> {
  const { subject, readership, now } = evidence;
  const target = history.versions.find((each) => each.version === version);
  if (!target) {
    const known = history.versions.map((each) => each.version).join(', ');
    throw new Failure('not-found', `${subject} has no version ${version}. Its versions are ${known}.`);
  }

  // What is retained is what a replay of every topic would meet.
  const replay: Reader = { service: '', knownBy: 'claim', since: now, schema: { kind: 'none' }, replays: true };
  const { encounters, blindSpots } = outlookOf(replay, [], evidence, history);
  const retained = encounters.find(({ written }) => written === target)?.routes.filter(({ kind }) => kind === 'replay');

  const usersAmong = (parties: readonly (Reader | Writer)[], verb: 'reads' | 'writes') =>
    parties.flatMap((party) => {
      if (party.schema.kind === 'unknown') return [explainUnknownSchema(party, verb)];
      return writtenBy(party.schema, history) === target ? [explainInUse(party, version, verb)] : [];
    });
  const archives = readership.readers.filter(({ replaysFrom = Infinity }) => replaysFrom <= version);

  return {
    reasons: [
      ...(retained?.length ? [explainRetained(version, retained)] : []),
      ...usersAmong(readership.readers, 'reads'),
      ...usersAmong(readership.writers, 'writes'),
      ...archives.map((reader) => explainInUse(reader, version, 'replays')),
      ...blindSpots.filter(({ kind }) => kind !== 'unresolved').map((spot) => explainHiddenRecords(version, spot)),
      ...staleness(evidence),
    ],
  };
}
