import type { DeclaredSchema } from '@/lib/domain/inventory/readership';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { addParty, type NamedParty } from './party-name';

/** Who still has to do with one version. It is plain data. */
export interface VersionUse {
  readers: NamedParty[];
  writers: NamedParty[];
  /** In the parts of the log that have been read. */
  records: number;
}

export interface Usage {
  of: (version: number) => VersionUse;
  /** Every offset of every topic that holds the subject has been read, so no records means none. */
  logIsKnown: boolean;
}

/** The registered version that a service's schema is, if it is one. */
export function declaredVersion(declared: DeclaredSchema, { versions }: Evidence): number | undefined {
  if (declared.kind === 'latest') return versions.findLast(({ deleted }) => !deleted)?.version;
  if (declared.kind !== 'fixed') return undefined;
  return declared.version ?? versions.findLast((each) => each.fingerprint === fingerprintOf(declared.schema))?.version;
}

export function usageOf(evidence: Evidence): Usage {
  const uses = new Map<number | undefined, VersionUse>();
  const of = (version: number | undefined) => {
    const use = uses.get(version) ?? { readers: [], writers: [], records: 0 };
    uses.set(version, use);
    return use;
  };
  for (const role of ['readers', 'writers'] as const) {
    for (const party of evidence.readership[role]) {
      addParty(of(declaredVersion(party.schema, evidence))[role], party);
    }
  }
  const partitions = evidence.topics.flatMap((topic) => topic.partitions);
  for (const { spans } of partitions) for (const { version, count } of spans) of(version).records += count;

  const logIsKnown =
    evidence.topics.length > 0 &&
    evidence.topics.every(({ problem }) => problem === undefined) &&
    partitions.every(({ problem, unread }) => problem === undefined && unread.length === 0);
  return { of, logIsKnown };
}
