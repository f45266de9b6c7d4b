import type { Db } from '@/lib/adapters/db/db';
import { decide } from '@/lib/domain/verdict/decide';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { findSharedField } from '@/lib/domain/verdict/find-shared-field';
import { type JoinedRuling, joinRulings } from '@/lib/domain/verdict/join-rulings';
import type { Scene } from '@/lib/features/inventory/find-running';
import { loadEvidence } from './load-evidence';

export interface Removal extends JoinedRuling {
  /** The subjects that hold the field because they refer to this one, each with its own path to it. */
  sharedWith: { subject: string; field: string }[];
}

/** Who blocks a field's removal, in its subject and in every subject that shares its type by reference. */
export async function ruleOnRemoval(
  { db, environment, now }: Scene,
  evidence: Evidence,
  field: string,
): Promise<Removal> {
  const { referrers, referred } = await findReferrers(db, environment.name, evidence.subject);
  const sharers: { evidence: Evidence; field: string }[] = [];
  for (const subject of referrers) {
    const other = await loadEvidence(db, environment, subject, now);
    const path = findSharedField(field, evidence.versions, other.versions);
    if (path !== undefined) sharers.push({ evidence: other, field: path });
  }

  const rulings = [{ evidence, field }, ...sharers].map((each) => {
    // A shared type is on no topic of its own: its readers are those of the subjects that refer to it.
    const isOnlyShared = sharers.length > 0 && referred.has(each.evidence.subject) && each.evidence.topics.length === 0;
    const readership = { ...each.evidence.readership, ...(isOnlyShared && { confirmedUnread: true }) };
    return decide({ kind: 'removal', field: each.field }, { ...each.evidence, readership });
  });
  return {
    ...joinRulings(rulings),
    sharedWith: sharers.map((each) => ({ subject: each.evidence.subject, field: each.field })),
  };
}

/** The subjects that refer to this one at any depth, and those among them all that something refers to. */
async function findReferrers(
  db: Db,
  env: string,
  subject: string,
): Promise<{ referrers: string[]; referred: Set<string> }> {
  const found = new Set([subject]);
  const referred = new Set<string>();
  for (const each of found) {
    const references = await db.versionReference.findMany({
      where: { env, subject: each },
      select: { from: { select: { subject: { select: { name: true } } } } },
    });
    if (references.length > 0) referred.add(each);
    for (const { from } of references) found.add(from.subject.name);
  }
  return { referrers: [...found].slice(1).sort(), referred };
}
