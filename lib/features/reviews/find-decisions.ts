import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import type { Answer, Objection, SignOff } from '@/lib/domain/review/approvals';

export interface DecisionView {
  id: number;
  /** Where it was given. */
  review: number;
  env: string;
  decision: 'approve' | Objection['kind'];
  signer: string;
  /** The signer's teams at the time, and those for which they stood in. */
  teams: string[];
  standsInFor: string[];
  findings: string[];
  reason: string;
  answer: Answer;
  notes: Record<string, string>;
  awaitedVersions: SignOff['awaitedVersions'];
  decidedAt: Date;
  revokedAt: Date | null;
}

/** Every decision that bears on these findings, oldest first, in whichever review it was given. */
export async function findDecisions(
  db: Db,
  { name, policy }: EnvironmentConfig,
  subject: string,
  findingIds: readonly string[],
): Promise<DecisionView[]> {
  if (findingIds.length === 0) return [];
  const accepted = { kind: 'approve', review: { subject, env: { in: policy.acceptSignOffsFrom } } };
  const rows = await db.decision.findMany({
    where: { OR: [{ review: { subject, env: name } }, accepted] },
    include: { review: { select: { env: true } } },
    orderBy: { id: 'asc' },
  });
  return rows
    .map(({ id, reviewId, review, kind, signer, reason, decidedAt, revokedAt, ...row }): DecisionView => ({
      id,
      review: reviewId,
      env: review.env,
      decision: kind as DecisionView['decision'],
      signer,
      teams: fromJson(row.teams),
      standsInFor: fromJson(row.standsInFor),
      findings: fromJson(row.findingIds),
      reason,
      answer: row.answer as Answer,
      notes: fromJson(row.notes),
      awaitedVersions: fromJson(row.awaitedVersions),
      decidedAt,
      revokedAt,
    }))
    .filter(({ findings }) => findings.some((id) => findingIds.includes(id)));
}
