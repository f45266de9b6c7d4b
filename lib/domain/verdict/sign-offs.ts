import type { Finding } from '@/lib/domain/meaning/finding';
import type { Approvals, Ask } from '@/lib/domain/review/approvals';
import { objectsTo } from '@/lib/domain/review/review-state';
import { standingOf } from '@/lib/domain/review/standing';
import type { Evidence } from './evidence';
import { explainHold, explainObjection, explainUnsigned } from './explain/explain-review';
import type { Reason } from './verdict';

/** One reason, or none where all who must sign have. */
export function unsigned(ask: Ask, approvals: Approvals, authors: readonly string[]): Reason[] {
  const standing = standingOf(ask, approvals, authors);
  return standing.signed ? [] : [explainUnsigned(ask, standing)];
}

/** An objection to a proposal without findings follows the schema. */
export function objectionsTo(
  findings: readonly Finding[],
  fingerprint: string | undefined,
  { objections }: Approvals,
): Reason[] {
  const ids = new Set(findings.map(({ id }) => id));
  return objections
    .filter((each) => (each.findingIds.length === 0 ? each.fingerprint === fingerprint : objectsTo(each, ids)))
    .map(explainObjection);
}

/** Readers whose team answered "we must deploy first", and that are still there. */
export function holdsOn(findings: () => readonly Finding[], { approvals, readership }: Evidence): Reason[] {
  const waiting = approvals.signOffs.flatMap((signOff) =>
    readership.readers
      .filter(({ service, serviceVersion }) =>
        signOff.awaitedVersions.some((each) => each.service === service && each.version === serviceVersion),
      )
      .map((reader) => ({ signOff, reader })),
  );
  const held = waiting.filter(({ signOff }) => signOff.answer === 'deploy-first');
  if (held.length === 0) return [];
  const atStake = findings();
  return held.flatMap(({ signOff, reader }) =>
    atStake.filter(({ id }) => signOff.findingIds.includes(id)).map((finding) => explainHold(reader, finding, signOff)),
  );
}
