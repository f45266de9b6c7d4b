import { isPattern, matchesPattern } from '@/lib/domain/name-pattern';
import type { Binding } from './binding';
import { isChangelog } from './internal-topics';

/** What the log says of a topic. One that the log lacks has no subjects and no groups. */
export interface TopicFacts {
  name: string;
  /** `seen` where records of it were found; otherwise only the names tie them. */
  subjects: readonly { subject: string; side: string; seen: boolean }[];
  groups: readonly string[];
  /** The Kafka Streams group whose internal topic it is. It is one of `groups`. */
  application?: string | undefined;
  /** Where messages are routed to groups by key: the subjects that each group gets. */
  routes?: ReadonlyMap<string, readonly string[]> | undefined;
}

/** The subjects on a topic that a group gets. One that isn't there yet may get any. */
export function subjectsFor(group: string | undefined, { subjects, routes }: TopicFacts): TopicFacts['subjects'] {
  const routed = group === undefined ? undefined : routes?.get(group);
  return routed ? subjects.filter(({ subject }) => routed.includes(subject)) : subjects;
}

/** The topic without the groups to which a subject is never routed. */
export function asRouted(topic: TopicFacts, subject: string): TopicFacts {
  const { routes } = topic;
  return routes
    ? { ...topic, groups: topic.groups.filter((group) => routes.get(group)?.includes(subject) ?? true) }
    : topic;
}

/** A binding on one topic and in one group, with no pattern left. */
export interface Placement {
  binding: Binding;
  topic?: string | undefined;
  group?: string | undefined;
  replays: boolean;
  /** The binding may concern other subjects too, so some of its `uses` may be theirs. */
  shared: boolean;
}

/** The subjects that a binding which names none means on this topic. */
export function impliedSubjects({ side, schema, group }: Binding, topic: TopicFacts): string[] {
  const usual = `${topic.name}-${side}`;
  const onSide = subjectsFor(group, topic).filter((each) => each.side === side);
  const named = onSide.find(({ subject }) => subject === usual);
  // Where the records belong to other subjects, keeping to the usual name would hide their reader.
  const others = onSide.filter((each) => each !== named && (each.seen || !named)).map(({ subject }) => subject);
  if (named?.seen || others.length === 0) return [usual];
  const ofItsType = others.filter((subject) => schema?.typeName && subject.endsWith(schema.typeName));
  return [...(named ? [usual] : []), ...(ofItsType.length > 0 ? ofItsType : others)];
}

/** Manifests may tie a subject to a topic that holds none of its records yet. */
export function topicsDeclaredFor(subject: string, bindings: readonly Binding[]): string[] {
  return bindings.flatMap(({ topic, ...binding }) =>
    binding.subject === subject && topic !== undefined && !isPattern(topic) ? topic : [],
  );
}

/** Where a service version's bindings meet a subject, given the subject's topics. */
export function placeBindings(
  bindings: readonly Binding[],
  subject: string,
  topics: readonly TopicFacts[],
): Placement[] {
  const placed = bindings.flatMap((binding) =>
    topicsOf(binding, subject, topics).flatMap((topic) => placeOn(binding, topic)),
  );
  const internal = topics.flatMap((topic) => {
    const streams = bindings.find((binding) => ownsTopic(binding, topic));
    if (!streams || placed.some((each) => each.topic === topic.name && each.binding.direction === 'read')) return [];
    return placeOn(bareRead(streams.where, subject, topic.application), topic);
  });
  return [...placed, ...internal];
}

/** A read that decodes with the writer's schema. */
export function bareRead(where: string, subject: string, group: string | undefined, uses?: string[]): Binding {
  return { where, direction: 'read', side: 'value', subject, group, uses, replays: false, forwardsTo: [] };
}

export function placeOn(binding: Binding, topic: TopicFacts | undefined): Placement[] {
  const { group } = binding;
  const replays = binding.replays || (topic?.application !== undefined && isChangelog(topic.name));
  const matching =
    group !== undefined && isPattern(group) ? topic?.groups.filter((each) => matchesPattern(group, each)) : [];
  const shared =
    binding.subject === undefined
      ? isPattern(binding.topic ?? '') || (topic !== undefined && impliedSubjects(binding, topic).length > 1)
      : isPattern(binding.subject);
  return (matching?.length ? matching : [group]).map((each) => ({
    binding,
    topic: topic?.name,
    group: each,
    replays,
    shared,
  }));
}

/**
 * Whether a binding accounts for a group's presence on a topic. It must name a subject that is really there, or else a
 * misspelt subject would hide the group.
 */
export function accountsFor(binding: Binding, group: string, topic: TopicFacts, subject?: string): boolean {
  if (binding.group === undefined || !matchesPattern(binding.group, group)) return false;
  if (topic.application === group) return true;
  const named = binding.subject;
  const isAnywhere = binding.topic === undefined || (binding.isQueue && named !== undefined);
  if (!isAnywhere && !matchesPattern(binding.topic ?? '', topic.name)) return false;
  if (named === undefined || (subject !== undefined && matchesPattern(named, subject))) return true;
  if (topic.subjects.length === 0) return binding.topic !== undefined;
  return subjectsFor(group, topic).some((each) => matchesPattern(named, each.subject));
}

function ownsTopic({ group }: Binding, { application }: TopicFacts): boolean {
  return group !== undefined && application !== undefined && matchesPattern(group, application);
}

/** `undefined` stands for a read outside the log. */
function topicsOf(binding: Binding, subject: string, topics: readonly TopicFacts[]): (TopicFacts | undefined)[] {
  const named = namedTopicsOf(binding, subject, topics);
  if (!binding.isQueue || named.length === 0) return named;
  // A queue is read where the log has it, whichever exchange the manifest names. A new one starts empty.
  const joined = topics.filter(({ groups }) => groups.some((each) => matchesPattern(binding.group ?? '', each)));
  return [joined, named.filter((topic) => topic?.routes)].find((each) => each.length > 0) ?? named;
}

function namedTopicsOf(binding: Binding, subject: string, topics: readonly TopicFacts[]): (TopicFacts | undefined)[] {
  const { topic: pattern, group } = binding;
  const matching = topics.filter(({ name }) => pattern === undefined || matchesPattern(pattern, name));
  if (binding.subject === undefined)
    return matching.filter((topic) => impliedSubjects(binding, topic).includes(subject));
  if (!matchesPattern(binding.subject, subject)) return [];

  const holding = matching.filter((topic) => topic.subjects.some((each) => each.subject === subject));
  if (pattern !== undefined && isPattern(binding.subject)) return holding;
  if (pattern !== undefined) return matching.length > 0 ? matching : [undefined];
  if (group === undefined) return [undefined];
  const joined = matching.filter((topic) => topic.groups.some((each) => matchesPattern(group, each)));
  return [joined, holding].find((each) => each.length > 0) ?? [undefined];
}
