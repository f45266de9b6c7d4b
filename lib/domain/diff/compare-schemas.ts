import { explainPair, type PairExplanation } from '@/lib/domain/compatibility/explain-pair';
import { type Direction, type UpgradeOrder, upgradeOrderOf, pairFor } from '@/lib/domain/compatibility/modes';
import { findFindings, type MeaningInput } from '@/lib/domain/meaning/find-findings';
import type { Finding } from '@/lib/domain/meaning/finding';
import { align } from './align';
import type { Alignment } from './alignment';
import type { Change } from './change';
import { findChanges } from './find-changes';
import { findWarnings, type Warning } from './find-warnings';

/** All that two schemas alone can say about a change. It is plain data. */
export interface Comparison {
  /** The registry would say that `after` reads `before`. */
  backward: boolean;
  /** The registry would say that `before` reads `after`. */
  forward: boolean;
  /** A person must look at it: there is a finding. */
  signoff: boolean;
  /** What happens to a real reader. */
  readable: Record<Direction, boolean>;
  upgradeOrder: UpgradeOrder;
  changes: Change[];
  findings: Finding[];
  warnings: Warning[];
  reasons: Record<Direction, PairExplanation>;
}

export interface Compared extends Omit<MeaningInput, 'alignment'> {
  /** Where the caller has it already. */
  alignment?: Alignment;
  /** Those that a review holds, in place of finding them again. */
  findings?: readonly Finding[] | undefined;
}

export function compareSchemas(compared: Compared): Comparison {
  const { before, after, alignment = align({ before: before.model, after: after.model }) } = compared;
  const findings = compared.findings ? [...compared.findings] : findFindings({ ...compared, alignment });
  const backward = explainPair(pairFor('backward', compared));
  const forward = explainPair(pairFor('forward', compared));
  const readable = { backward: backward.readable, forward: forward.readable };
  return {
    backward: backward.registry.compatible,
    forward: forward.registry.compatible,
    signoff: findings.length > 0,
    readable,
    upgradeOrder: upgradeOrderOf(readable),
    changes: findChanges(compared, alignment),
    findings,
    warnings: findWarnings(after, alignment),
    reasons: { backward, forward },
  };
}
