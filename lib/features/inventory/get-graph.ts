import { z } from 'zod';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { FlowGraphBuilder } from '@/lib/domain/inventory/flow-graph';
import { keysMatching } from '@/lib/domain/inventory/name-keys';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { findExcusedGroups } from './find-excused-groups';
import { findRunning, type Scene } from './find-running';
import { loadPartiesAt } from './load-parties-at';
import { loadServiceUses } from './load-service-uses';
import { topicNamesOf } from './load-topic-facts';
import { requireService } from './service-version-input';

type Side = 'read' | 'write';
const BOTH: Side[] = ['read', 'write'];

export const getGraph = query({
  summary: 'Show the producers, topics and consumers around a service, a topic or a subject',
  permission: 'read',
  input: z.object({ env: name, kind: z.enum(['service', 'topic', 'subject']), name }),
  async run({ db, config, now }, { env, kind, name: centre }) {
    const drawing = { scene: { db, environment: environmentOf({ config }, env), now }, graph: new FlowGraphBuilder() };
    if (kind === 'service') await drawService(drawing, centre);
    else if (kind === 'topic') await drawTopic(drawing, centre);
    else {
      const node = await placeOfSubject(drawing.scene, centre);
      const others = await db.topicSubject.findMany({
        where: { env, subject: centre },
        include: { topic: { select: { name: true } } },
      });
      for (const place of new Set([node, ...others.map(({ topic }) => topic.name)]))
        await drawPlace(drawing, place, BOTH, true);
    }
    return drawing.graph.build();
  },
});

interface Drawing {
  scene: Scene;
  graph: FlowGraphBuilder;
}

/** The service, with the producers of what it reads and the consumers of what it writes. */
async function drawService(drawing: Drawing, service: string): Promise<void> {
  await requireService(drawing.scene.db, service);
  drawing.graph.add({ kind: 'service', name: service }, true);
  for (const [place, side] of await drawUses(drawing, service, BOTH)) {
    if (!drawing.graph.isFull) await drawPlace(drawing, place, [side === 'read' ? 'write' : 'read']);
  }
}

/** The topic, with what its producers read and what its consumers write. */
async function drawTopic(drawing: Drawing, topic: string): Promise<void> {
  const { db, environment } = drawing.scene;
  const services = await drawPlace(drawing, topic, BOTH, true);
  if (services.length === 0 && (await nodeOf(drawing.scene, topic)).kind === 'place') {
    const names = (await db.topic.findMany({ where: { env: environment.name }, select: { name: true } })).map(
      (each) => each.name,
    );
    throw new Failure('not-found', `There is no topic "${topic}" in ${environment.name}.${didYouMean(topic, names)}`);
  }
  for (const [service, side] of services) if (!drawing.graph.isFull) await drawUses(drawing, service, [side]);
}

/** Gives the places that it drew, and the side on which the service is. */
async function drawUses({ scene, graph }: Drawing, service: string, sides: readonly Side[]): Promise<[string, Side][]> {
  const own = { kind: 'service', name: service } as const;
  const drawn = new Map<string, [string, Side]>();
  const draw = async (place: string, side: Side, indirect: boolean): Promise<void> => {
    if (!sides.includes(side) || drawn.has(`${side} ${place}`)) return;
    drawn.set(`${side} ${place}`, [place, side]);
    const node = await nodeOf(scene, place);
    if (side === 'read') graph.link(node, own, indirect);
    else graph.link(own, node, indirect);
  };
  for (const { binding, topic, subject = binding.subject } of await loadServiceUses(scene, service)) {
    await draw(topic ?? (await placeOfSubject(scene, subject ?? '')), binding.direction, topic === undefined);
    for (const destination of binding.forwardsTo) await draw(destination, 'write', true);
  }
  return [...drawn.values()];
}

/** Follows sinks on the reading side. Gives the services that it drew, and the side of each that lies further out. */
async function drawPlace(
  drawing: Drawing,
  place: string,
  sides: readonly Side[],
  focus = false,
  visited = new Set<string>(),
): Promise<[string, Side][]> {
  const { scene, graph } = drawing;
  const node = await nodeOf(scene, place);
  graph.add(node, focus);
  visited.add(place);
  const { placed, unaccounted } = await loadPartiesAt(scene, place, 'value');
  const parties = placed.filter(({ binding }) => sides.includes(binding.direction));
  const services = new Map<string, [string, Side]>();
  const serviceNode = (service: string) => ({ kind: 'service', name: service }) as const;
  for (const { party } of parties.filter(({ binding }) => binding.direction === 'write')) {
    graph.link(serviceNode(party.service), node);
    services.set(`write ${party.service}`, [party.service, 'read']);
  }
  if (sides.includes('write'))
    for (const sink of await sinksInto(scene, place)) graph.link(serviceNode(sink), node, true);
  if (!sides.includes('read')) return [...services.values()];

  const excused = await findExcusedGroups(
    scene,
    unaccounted.map(({ group }) => group),
  );
  for (const { group } of unaccounted)
    if (!excused.has(group)) graph.link(node, { kind: 'unclaimed-group', name: group });
  for (const { party, binding, topic } of parties.filter((each) => each.binding.direction === 'read')) {
    graph.link(node, serviceNode(party.service), topic === undefined);
    services.set(`read ${party.service}`, [party.service, 'write']);
    for (const destination of binding.forwardsTo) {
      graph.link(serviceNode(party.service), await nodeOf(scene, destination), true);
      if (!visited.has(destination) && !graph.isFull) await drawPlace(drawing, destination, ['read'], false, visited);
    }
  }
  return [...services.values()];
}

async function sinksInto(scene: Scene, place: string): Promise<string[]> {
  const running = await findRunning(scene, keysMatching('destination', [place]));
  return running
    .filter(({ bindings }) => bindings.some(({ forwardsTo }) => forwardsTo.includes(place)))
    .map(({ party }) => party.service);
}

async function nodeOf({ db, environment }: Scene, place: string): Promise<{ kind: 'topic' | 'place'; name: string }> {
  const topic = await db.topic.findFirst({ where: { env: environment.name, name: place }, select: { id: true } });
  return { kind: topic ? 'topic' : 'place', name: place };
}

async function placeOfSubject({ db, environment }: Scene, subject: string): Promise<string> {
  return (await topicNamesOf(db, environment.name, subject))[0] ?? subject;
}
