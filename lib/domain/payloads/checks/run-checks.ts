import type { Contract } from '@/lib/domain/contracts/contract';
import { align } from '@/lib/domain/diff/align';
import type { Finding } from '@/lib/domain/meaning/finding';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import type { AlteredName } from '../altered-name';
import { findAlteredNames } from '../find-altered-names';
import { checkDefaults } from './check-defaults';
import { checkIdentity, checkKeyBytes, type KeyUse } from './check-identity';
import { checkReading } from './check-reading';
import { checkUnknownFields } from './check-unknown-fields';
import { CHECK_TITLES, type CheckResult, type PayloadCheck } from './payload-check';
import { resultOf, tryPayloads, type Version } from './try-payloads';

interface ProposedChange {
  /** Left out for a subject's first version. */
  before?: Version | undefined;
  after: Version;
  /** That of the oldest retained record, or why there is none. */
  oldest: Version | string;
  /** Measured from `before`. */
  findings: readonly Finding[];
  contract: Contract;
  keyUse: KeyUse;
}

export interface PayloadReport {
  checks: PayloadCheck[];
  alteredNames: AlteredName[];
}

/** The seven checks. They show what a change does to records; whom that hurts is the verdict's business. */
export function runChecks({ before, after, oldest, findings, contract, keyUse }: ProposedChange): PayloadReport {
  const results: Partial<Record<PayloadCheck['id'], CheckResult>> = {
    'new-reads-new': checkReading(tryPayloads(after, after, contract)),
    replay:
      typeof oldest === 'string'
        ? resultOf('skipped', oldest)
        : checkReading(tryPayloads(after, oldest, contract), findings),
  };
  let names: AlteredName[] = [];
  if (before) {
    const alignment = align({ before: before.schema.model, after: after.schema.model });
    const crossings = [tryPayloads(after, before, contract), tryPayloads(before, after, contract)] as const;
    const isNewVersion = fingerprintOf(before.schema) !== fingerprintOf(after.schema);
    results['new-reads-old'] = checkReading(crossings[0], findings);
    results['old-reads-new'] = checkReading(crossings[1], findings);
    results['unknown-fields'] = checkUnknownFields(crossings, contract);
    results.defaults = checkDefaults(crossings, alignment, contract);
    results.identity =
      keyUse === 'none'
        ? checkIdentity(crossings, alignment, contract)
        : checkKeyBytes(crossings[0], keyUse, isNewVersion);
    names = findAlteredNames({ before: before.schema, after: after.schema }, alignment);
  }
  const checks = (Object.keys(CHECK_TITLES) as PayloadCheck['id'][]).map((id) => ({
    id,
    title: CHECK_TITLES[id],
    ...(results[id] ?? resultOf('skipped', 'There is no earlier version.')),
  }));
  return { checks, alteredNames: names };
}
