import type { Reader } from '@/lib/domain/inventory/readership';
import { authorsOf } from '@/lib/domain/review/review-state';
import type { Assessment } from './assessment';
import { CLEAR, explainExisting } from './explain/explain';
import { explainUnknownSubject } from './explain/explain-gaps';
import { explainFindingMet } from './explain/explain-review';
import { findingsMet } from './findings-met';
import { staleness } from './gaps';
import { lensOf } from './history';
import { objectionsTo, unsigned } from './sign-offs';
import type { Scene } from './scene';
import { sortOut, troublesOf } from './troubles';

/**
 * Can this consumer read all that it will meet? `now` is the subject as it is, and `then` has the service's own new
 * writes too.
 */
export function assessRead(reader: Reader, authors: readonly string[], now: Scene, then: Scene): Assessment {
  const { approvals, readership } = now.evidence;
  // A replaced version excuses nothing: going back to it would bring its trouble back.
  const running = readership.readers.filter(({ service, countsUntil }) => service === reader.service && !countsUntil);
  const { introduced, existing, harmless } = sortOut(
    troublesOf(reader, then),
    running.filter((each) => lensOf(each, now.history)).flatMap((each) => troublesOf(each, now)),
  );

  const findings = findingsMet(reader, then);
  const livedWith = new Set(
    findings.length === 0 ? [] : running.flatMap((each) => findingsMet(each, now)).map(({ id }) => id),
  );
  const questions = findings.map((finding) => {
    const ask = { finding, teams: reader.team === undefined ? [] : [reader.team] };
    const open = unsigned(ask, approvals, authorsOf(ask, authors, approvals));
    const reasons = [...objectionsTo([finding], undefined, approvals), ...open];
    return { ask, isNew: !livedWith.has(finding.id), reasons: reasons.map((each) => explainFindingMet(reader, each)) };
  });
  const reasonsOf = (isNew: boolean) => questions.flatMap((each) => (each.isNew === isNew ? each.reasons : []));

  return {
    readers: [
      {
        reader,
        reasons: [
          ...introduced,
          ...reasonsOf(true),
          ...(isUnheardOf(then) ? [explainUnknownSubject(reader, now.evidence)] : []),
        ],
        clear: existing.length > 0 ? CLEAR.noWorse : CLEAR.readsAll,
      },
    ],
    reasons: staleness(now.evidence),
    warnings: [...[...existing, ...reasonsOf(false)].map(explainExisting), ...harmless],
    asks: questions.filter(({ isNew }) => isNew).map(({ ask }) => ask),
  };
}

/** Nothing at all speaks of the subject, which is how a mistyped name looks. */
function isUnheardOf({ evidence, traffic }: Scene): boolean {
  return evidence.versions.length === 0 && evidence.topics.length === 0 && traffic.length === 0;
}
