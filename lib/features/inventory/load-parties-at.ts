import { placeParties, type PlacedParties, type PlacedParty } from '@/lib/domain/inventory/place-parties';
import type { Scene } from './find-running';
import { loadSubjectFacts } from './load-subject-facts';

export interface PartiesAt {
  placed: (PlacedParty & { subject: string })[];
  unaccounted: PlacedParties['unaccounted'];
}

/** Who reads and writes at a place: a topic, a subject, or any other name that a read gives as its subject. */
export async function loadPartiesAt(scene: Scene, place: string, side: 'key' | 'value'): Promise<PartiesAt> {
  const ties = await scene.db.topicSubject.findMany({
    where: { side, topic: { env: scene.environment.name, name: place } },
  });
  const subjects = new Set([`${place}-${side}`, ...ties.map((tie) => tie.subject)]);
  const parties: PartiesAt = { placed: [], unaccounted: [] };
  for (const subject of new Set([place, ...subjects])) {
    const { placed, unaccounted } = placeParties(await loadSubjectFacts(scene, subject));
    const isThere = ({ topic }: { topic?: string | undefined }): boolean =>
      subject === place || (topic ?? place) === place;
    parties.placed.push(...placed.filter(isThere).map((each) => ({ ...each, subject })));
    parties.unaccounted.push(...unaccounted.filter(isThere));
  }
  return parties;
}
