import { fromJson, inBatches } from '@/lib/adapters/db/db';
import { keysMatching } from '@/lib/domain/inventory/name-keys';
import { accountsFor, asRouted, topicsDeclaredFor } from '@/lib/domain/inventory/place-binding';
import { indexByGroup, type ClaimFacts, type Stranger, type SubjectFacts } from '@/lib/domain/inventory/place-parties';
import { findRunning, type Scene } from './find-running';
import { loadTopicFacts, topicNamesOf } from './load-topic-facts';

/** All that bears on who reads a subject. Every look-up is by index, so the size of the estate costs nothing. */
export async function loadSubjectFacts(scene: Scene, subject: string): Promise<SubjectFacts> {
  const { db, environment } = scene;
  const known = new Set<number>();
  const tied = await topicNamesOf(db, environment.name, subject);
  const running = await findRunning(
    scene,
    [...keysMatching('subject', [subject]), ...keysMatching('topic', tied)],
    known,
  );

  const declared = running.flatMap(({ bindings }) => topicsDeclaredFor(subject, bindings));
  const topics = (await loadTopicFacts(db, environment.name, [...tied, ...declared])).map((topic) =>
    asRouted(topic, subject),
  );

  const declarersOf = indexByGroup(running);
  const open = topics.flatMap((topic) =>
    topic.groups.filter(
      (group) =>
        group === topic.application ||
        !declarersOf(group).some(({ binding }) => accountsFor(binding, group, topic, subject)),
    ),
  );
  const hidden = await db.group.findMany({
    where: { env: environment.name, problem: { gt: '' } },
    select: { name: true },
  });
  const hiddenGroups = hidden.map(({ name }) => name);
  const added = declared.filter((topic) => !tied.includes(topic));
  running.push(
    ...(await findRunning(
      scene,
      [...keysMatching('group', [...open, ...hiddenGroups]), ...keysMatching('topic', added)],
      known,
    )),
  );

  const groups = [...new Set(topics.flatMap((topic) => topic.groups))];
  return {
    subject,
    topics,
    running,
    hiddenGroups,
    claims: await loadClaims(scene, subject, [...groups, ...hiddenGroups]),
    strangers: await loadStrangers(scene, groups),
  };
}

async function loadClaims(
  { db, environment }: Scene,
  subject: string,
  groups: readonly string[],
): Promise<ClaimFacts[]> {
  const env = environment.name;
  const stated = await db.claimSubject.findMany({
    where: { env, subject },
    select: { uses: true, claim: { select: { group: true } } },
  });
  const reads = new Map(
    stated.map(({ claim, uses }) => [claim.group, { uses: uses === null ? undefined : fromJson<string[]>(uses) }]),
  );
  const claims: ClaimFacts[] = [];
  for (const batch of inBatches([...new Set([...groups, ...reads.keys()])])) {
    const rows = await db.claim.findMany({
      where: { env, group: { in: batch } },
      include: { service: true, subjects: { select: { subject: true } } },
      orderBy: { group: 'asc' },
    });
    for (const { group, service, claimedAt, subjects } of rows) {
      const party = {
        service: service.name,
        team: service.team ?? undefined,
        knownBy: 'claim',
        since: claimedAt,
      } as const;
      claims.push({ party, group, read: reads.get(group), namesSubjects: subjects.length > 0 });
    }
  }
  return claims;
}

/** A published version that is seen has a deployment of its own, so only the others are wanted here. */
async function loadStrangers({ db, environment }: Scene, groups: readonly string[]): Promise<Stranger[]> {
  if (environment.clientIdPattern === undefined) return [];
  const strangers: Stranger[] = [];
  for (const batch of inBatches(groups)) {
    const sightings = await db.sighting.findMany({
      where: { env: environment.name, group: { in: batch }, published: false },
    });
    const services = await db.service.findMany({
      where: { name: { in: [...new Set(sightings.map(({ service }) => service))] } },
    });
    for (const { group, service, version, firstSeenAt } of sightings) {
      const team = services.find(({ name }) => name === service)?.team ?? undefined;
      strangers.push({
        group,
        party: { service, serviceVersion: version, team, knownBy: 'client-id', since: firstSeenAt },
      });
    }
  }
  return strangers;
}
