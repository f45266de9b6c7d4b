import { Failure } from '@/lib/domain/failure';
import type { Reader, Writer } from '@/lib/domain/inventory/readership';
import type { Assessment } from './assessment';
import { waitingIn } from './backlogs';
import { explainQueued } from './explain/explain-backlog';
import { explainHiddenRecords, explainInUse, explainRetained } from './explain/explain-deletion';
import { explainUnknownSchema } from './explain/explain-reading';
import { staleness } from './gaps';
import { writtenBy } from './history';
import { retainedIn } from './outlook';
import type { Scene } from './scene';

/** May this version be deleted? Not while its records are retained, or a deployed service uses it. */
export function assessDeletion(version: number, scene: Scene): Partial<Assessment> {
  const { evidence, history } = scene;
  const { subject, readership } = evidence;
  const target = history.versions.find((each) => each.version === version);
  if (!target) {
    const known = history.versions.map((each) => each.version).join(', ');
    throw new Failure('not-found', `${subject} has no version ${version}. Its versions are ${known}.`);
  }

  const { encounters, blindSpots } = retainedIn(scene);
  const retained = encounters.find(({ written }) => written === target)?.routes;

  const usersAmong = (parties: readonly (Reader | Writer)[], verb: 'reads' | 'writes') =>
    parties.flatMap((party) => {
      if (party.schema.kind === 'unknown') return [explainUnknownSchema(party, verb)];
      return writtenBy(party.schema, history) === target ? [explainInUse(party, version, verb)] : [];
    });
  const archives = readership.readers.filter(({ replaysFrom = Infinity }) => replaysFrom <= version);

  return {
    reasons: [
      ...(retained ? [explainRetained(version, retained)] : []),
      ...usersAmong(readership.readers, 'reads'),
      ...usersAmong(readership.writers, 'writes'),
      ...archives.map((reader) => explainInUse(reader, version, 'replays')),
      ...blindSpots.filter(({ kind }) => kind !== 'unresolved').map((spot) => explainHiddenRecords(version, spot)),
      ...waitingIn(evidence).flatMap((queue) => (queue.mayHold.includes(version) ? explainQueued(version, queue) : [])),
      ...staleness(evidence),
    ],
  };
}
