import type { Db } from '@/lib/adapters/db/db';
import type { Schema } from '@/lib/domain/formats/format';
import { type PayloadReport, runChecks } from '@/lib/domain/payloads/checks/run-checks';
import type { KeyUse } from '@/lib/domain/payloads/checks/check-identity';
import type { Version } from '@/lib/domain/payloads/checks/try-payloads';
import { generatePayloads } from '@/lib/domain/payloads/generate-payloads';
import type { Payload } from '@/lib/domain/payloads/payload';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { loadContract } from '@/lib/features/contracts/load-contract';
import type { Ruled } from '@/lib/features/reviews/rule-on-proposal';

/** Real payloads: the oldest retained, and recent ones by version. */
export interface RealPayloads {
  oldest: Payload[];
  recent: Map<number, Payload[]>;
}

/** The seven checks on a proposal, with generated payloads wherever there are no real ones. */
export async function checkPayloads(
  db: Db,
  { env, subject, schema, base, registered, findings, evidence }: Ruled,
  real?: RealPayloads,
): Promise<PayloadReport> {
  const versionOf = (name: string, own: Schema, payloads: readonly Payload[] = []): Version =>
    payloads.length > 0 ? { name, schema: own, payloads } : { name, schema: own, ...generatePayloads(own) };
  const oldest = evidence.versions.find(({ version }) => version === oldestRetained(evidence));
  return runChecks({
    before: base && versionOf(`v${base.version}`, base.schema, real?.recent.get(base.version)),
    after: versionOf('the proposal', schema, registered && real?.recent.get(registered.version)),
    oldest: oldest?.schema
      ? versionOf(`v${oldest.version}`, oldest.schema, real?.oldest)
      : 'We know of no retained record.',
    findings,
    contract: await loadContract(db, env, subject),
    keyUse: keyUseOf(evidence),
  });
}

/** Of the versions that come first in some partition, the oldest. */
export function oldestRetained({ topics }: Evidence): number | undefined {
  const firsts = topics
    .flatMap(({ partitions }) => partitions)
    .flatMap(
      ({ spans }) =>
        spans.toSorted((a, b) => Number(a.firstOffset - b.firstOffset)).find(({ version }) => version !== undefined)
          ?.version ?? [],
    );
  return firsts.sort((a, b) => a - b)[0];
}

function keyUseOf({ subject, topics }: Evidence): KeyUse {
  const asKey = topics.filter(({ side }) => side === 'key');
  if (asKey.length === 0) return subject.endsWith('-key') ? 'id-in-bytes' : 'none';
  return asKey.every(({ idsInHeaders }) => idsInHeaders) ? 'id-in-headers' : 'id-in-bytes';
}
