import type { Evidence, SourceEvidence } from './evidence';
import { explainHiddenGroups, explainNoKnownReader, explainStale, explainUnclaimed } from './explain/explain-gaps';
import type { Reason } from './verdict';

/** The sources that could hold anything about the subject: a log that was read, and lacks its topics, doesn't. */
export function sourcesOf({ sources, topics }: Evidence): SourceEvidence[] {
  return sources.filter(
    ({ name, kind, evidenceAt }) =>
      kind === 'schemas' || !evidenceAt || topics.length === 0 || topics.some(({ source }) => source === name),
  );
}

export function staleness(evidence: Evidence): Reason[] {
  const { now, policy } = evidence;
  return sourcesOf(evidence)
    .filter(({ evidenceAt }) => !evidenceAt || now.getTime() - evidenceAt.getTime() > policy.maxEvidenceAge)
    .map((source) => explainStale(source, evidence));
}

function unclaimed({ readership }: Evidence): Reason[] {
  return readership.unclaimedGroups.map(explainUnclaimed);
}

/** Why there may be readers that we don't know of. They matter only to a change that could hurt one. */
export function gapsOf(evidence: Evidence): Reason[] {
  const { readers, confirmedUnread } = evidence.readership;
  return [
    ...unclaimed(evidence),
    ...hiddenGroups(evidence),
    ...(readers.length === 0 && !confirmedUnread ? [explainNoKnownReader(evidence)] : []),
    ...staleness(evidence),
  ];
}

/** A first version could hurt whoever is on its topic, and is known to be the first only from a fresh registry. */
export function gapsOfFirstVersion(evidence: Evidence): Reason[] {
  return [
    ...unclaimed(evidence),
    ...staleness({ ...evidence, sources: evidence.sources.filter(({ kind }) => kind === 'schemas') }),
  ];
}

function hiddenGroups(evidence: Evidence): Reason[] {
  const logs = sourcesOf(evidence).filter(({ kind }) => kind === 'log');
  if (logs.length === 0) {
    // With no log, a subject whose readers and writers name no topic has no groups to hide.
    const { readers, writers } = evidence.readership;
    const topics = new Set([...readers, ...writers].flatMap(({ topic }) => topic ?? []));
    return Array.from(topics, (topic) => explainHiddenGroups({ kind: 'no-log', topic }));
  }
  return [
    ...logs
      .filter(({ evidenceAt, listsAllGroups }) => evidenceAt && !listsAllGroups)
      .map(({ name }) => explainHiddenGroups({ kind: 'log', name })),
    // A broker leaves a topic that we may not see out of every group's offsets.
    ...evidence.topics.flatMap(({ name, problem }) =>
      problem === undefined ? [] : [explainHiddenGroups({ kind: 'topic', topic: name, problem })],
    ),
  ];
}
