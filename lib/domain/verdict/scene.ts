import type { Evidence, TopicEvidence } from './evidence';
import { type History, historyOf } from './history';
import { memoize } from './memoize';
import { type Flow, seenOn, trafficOf } from './traffic';

/** What one question knows of its subject. */
export interface Scene {
  evidence: Evidence;
  history: History;
  traffic: readonly Flow[];
  /** What one topic's own records show to be written. */
  writtenOn: (topic: TopicEvidence) => readonly Flow[];
}

export function sceneOf(evidence: Evidence): Scene {
  const history = historyOf(evidence);
  const writtenOn = memoize((topic: TopicEvidence) => seenOn([topic], evidence, history));
  return { evidence, history, traffic: trafficOf(evidence, history), writtenOn };
}
