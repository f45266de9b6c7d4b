import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { Db } from '@/lib/adapters/db/db';
import { align } from '@/lib/domain/diff/align';
import { findChanges } from '@/lib/domain/diff/find-changes';
import type { Schema } from '@/lib/domain/formats/format';
import { findFindings } from '@/lib/domain/meaning/find-findings';
import type { Finding } from '@/lib/domain/meaning/finding';
import { markedFinding } from '@/lib/domain/meaning/marked-finding';
import { policyFor } from '@/lib/domain/policy';
import { everyChangeFinding } from '@/lib/domain/review/policy-findings';
import { fieldsAt } from '@/lib/domain/schema/find-fields';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { loadContract } from '@/lib/features/contracts/load-contract';
import { findSubject, type LoadedVersion } from '@/lib/features/schemas/load-subject';

export type ParsedVersion = LoadedVersion & { schema: Schema };

export interface Measured {
  findings: Finding[];
  /** The last approved or baseline version; none for a subject's first. */
  base?: ParsedVersion | undefined;
  /** The live version that the schema is, if it is registered already. */
  registered?: ParsedVersion | undefined;
}

interface Options {
  /** The text of a registered version with the comments that its registry dropped. */
  commentedBase?: Schema | undefined;
  /** Measure as this version, from those before it, even if it is deleted. */
  asVersion?: number | undefined;
}

/** What must be signed before a schema may be used. Being registered approves nothing. */
export async function measureFindings(
  db: Db,
  environment: EnvironmentConfig,
  subject: string,
  schema: Schema,
  { commentedBase, asVersion }: Options = {},
): Promise<Measured> {
  const env = environment.name;
  const fingerprint = fingerprintOf(schema);
  const stored = (await findSubject(db, env, subject))?.versions ?? [];
  const commentedFingerprint = commentedBase && fingerprintOf(commentedBase);
  const versions = stored.flatMap((version): ParsedVersion[] => {
    const commented = version.fingerprint === commentedFingerprint ? commentedBase : undefined;
    return version.schema ? [{ ...version, schema: commented ?? version.schema }] : [];
  });
  const registered = versions.findLast((each) =>
    asVersion === undefined ? each.fingerprint === fingerprint && !each.deleted : each.version === asVersion,
  );
  // An approved version is its own base: only its comments can have changed.
  const past = versions.filter(
    (each) => !registered || each.version < registered.version || (each === registered && isApproved(each)),
  );
  const base = lastOf(past.filter(isApproved)) ?? past[0];

  const marks = await db.markedChange.findMany({ where: { env, subject } });
  const keySides = await db.topicSubject.findMany({ where: { env, subject, side: 'key', seen: true } });
  const contract = await loadContract(db, env, subject);
  const findingsFrom = (before: ParsedVersion): Finding[] => {
    const pair = { before: before.schema, after: schema };
    const alignment = align({ before: before.schema.model, after: schema.model });
    const earlier = past.filter(({ version }) => version < before.version).map((each) => each.schema);
    const keyIdsInHeaders = keySides.length > 0 && keySides.every(({ idsInHeaders }) => idsInHeaders);
    const marked = (marks.length > 0 ? findChanges(pair, alignment) : []).flatMap((change) =>
      marks.filter(({ changeId }) => changeId === change.id).map(({ reason }) => markedFinding(change, reason)),
    );
    return [...findFindings({ ...pair, alignment, earlier, subject, contract, keyIdsInHeaders }), ...marked];
  };

  const findings = base ? findingsFrom(base) : [];
  // A base that the caller gives adds to the text that we hold, and so can't hide a change from it.
  const held = stored.find(({ version }) => version === base?.version)?.schema;
  if (base && held && held.source.schema !== base.schema.source.schema) {
    const paths = new Set(findings.map(({ path }) => path));
    findings.push(...findingsFrom({ ...base, schema: held }).filter(({ path }) => !paths.has(path)));
  }
  // A field that an unreviewed version added is new to the base, which therefore can't show that its meaning changed.
  const newest = lastOf(past);
  if (base && newest && newest !== base) {
    const isNewToBase = ({ path }: Finding) => path !== '' && fieldsAt(base.schema.model, path).length === 0;
    findings.push(...findingsFrom(newest).filter(isNewToBase));
  }
  if (policyFor(environment.policy, subject).signOff === 'every-change' && base?.fingerprint !== fingerprint) {
    findings.push(everyChangeFinding(fingerprint, base === undefined));
  }
  return { base, registered, findings: [...new Map(findings.map((finding) => [finding.id, finding])).values()] };
}

function isApproved({ approval }: LoadedVersion): boolean {
  return approval !== 'unreviewed';
}

/** A deleted version stands for the subject only where no live one does: its records may remain. */
function lastOf(versions: readonly ParsedVersion[]): ParsedVersion | undefined {
  return versions.findLast(({ deleted }) => !deleted) ?? versions.at(-1);
}
