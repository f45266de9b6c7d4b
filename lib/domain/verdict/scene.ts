import type { Evidence } from './evidence';
import { type History, historyOf } from './history';
import { type Flow, trafficOf } from './traffic';

/** What one question knows of its subject. */
export interface Scene {
  evidence: Evidence;
  history: History;
  traffic: readonly Flow[];
}

export function sceneOf(evidence: Evidence): Scene {
  const history = historyOf(evidence);
  return { evidence, history, traffic: trafficOf(evidence, history) };
}
