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

/** The changes that a schema brings with it. A finding that a person marked is known only by its schema's fingerprint. */
export interface Stake {
  findings: readonly Finding[];
  fingerprints: readonly (string | undefined)[];
}

/** Readers whose team answered "we must deploy first", and that are still there. */
export function holdsOn(stakeOf: () => Stake, { approvals, readership }: Evidence): Reason[] {
  const held = approvals.signOffs
    .filter(({ answer }) => answer === 'deploy-first')
    .flatMap((signOff) =>
      readership.readers
        .filter(({ service, serviceVersion }) =>
          signOff.awaitedVersions.some((each) => each.service === service && each.version === serviceVersion),
        )
        .map((reader) => ({ signOff, reader })),
    );
  if (held.length === 0) return [];
  const { findings, fingerprints } = stakeOf();
  return held.flatMap(({ signOff, reader }) => {
    const finding = findings.find(({ id }) => signOff.findingIds.includes(id));
    return finding || fingerprints.includes(signOff.fingerprint) ? [explainHold(reader, signOff, finding)] : [];
  });
}
