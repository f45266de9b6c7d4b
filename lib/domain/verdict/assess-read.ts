import type { Reader } from '@/lib/domain/inventory/readership';
import type { Assessment } from './assessment';
import { CLEAR, explainExisting } from './explain/explain';
import { explainFindingMet } from './explain/explain-review';
import { findingsMet } from './findings-met';
import { staleness } from './gaps';
import { objectionsTo, unsigned } from './sign-offs';
import { type Scene, sortOut, troublesOf } from './troubles';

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
    running.flatMap((each) => troublesOf(each, now)),
  );

  const findings = findingsMet(reader, then);
  const livedWith = new Set(
    findings.length === 0 ? [] : running.flatMap((each) => findingsMet(each, now)).map(({ id }) => id),
  );
  const questions = findings.map((finding) => {
    const ask = { finding, teams: reader.team === undefined ? [] : [reader.team] };
    // Whoever deploys a reader didn't propose the change, and may well have signed it.
    const proposers = approvals.authors.get(finding.id)?.length ? [] : authors;
    const reasons = [...objectionsTo([finding], undefined, approvals), ...unsigned(ask, approvals, proposers)];
    return { ask, isNew: !livedWith.has(finding.id), reasons: reasons.map((each) => explainFindingMet(reader, each)) };
  });
  const reasonsOf = (isNew: boolean) => questions.flatMap((each) => (each.isNew === isNew ? each.reasons : []));

  return {
    readers: [
      {
        reader,
        reasons: [...introduced, ...reasonsOf(true)],
        clear: existing.length > 0 ? CLEAR.noWorse : CLEAR.readsAll,
      },
    ],
    reasons: staleness(now.evidence),
    warnings: [...[...existing, ...reasonsOf(false)].map(explainExisting), ...harmless],
    asks: questions.filter(({ isNew }) => isNew).map(({ ask }) => ask),
  };
}
