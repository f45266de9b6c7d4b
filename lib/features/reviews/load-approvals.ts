import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { policyFor } from '@/lib/domain/policy';
import type { Answer, Approvals, Ask, Objection, SignOff } from '@/lib/domain/review/approvals';
import { PERSON, personOf } from '@/lib/features/access/identify';
import { findingIdsOf } from './stored-review';

/** All that people have decided about one subject, here and in the environments whose sign-offs this one accepts. */
export async function loadApprovals(db: Db, environment: EnvironmentConfig, subject: string): Promise<Approvals> {
  const env = environment.name;
  const policy = policyFor(environment.policy, subject);
  const reviews = await db.review.findMany({
    where: { env: { in: [env, ...policy.acceptSignOffsFrom] }, subject },
    include: { authors: true, decisions: { where: { revokedAt: null }, orderBy: { id: 'asc' } } },
  });

  const approvers = await db.user.findMany({ where: { role: { in: ['approver', 'admin'] } }, select: PERSON });
  const canSign = new Set(approvers.map(({ email }) => email));

  const signOffs: SignOff[] = [];
  const approvals = reviews.flatMap(({ decisions }) => decisions.filter(({ kind }) => kind === 'approve'));
  const objections: Objection[] = [];
  const authors = new Map<string, string[]>();
  for (const review of reviews) {
    // Someone who was named before they had an account is an author all the same.
    const known = review.authors.filter((author) => author.known || canSign.has(author.email));
    const proposers = review.kind === 'deployment' ? [] : known.map(({ email }) => email);
    for (const id of findingIdsOf({ asks: fromJson<Ask[]>(review.asks) })) {
      authors.set(id, [...new Set([...(authors.get(id) ?? []), ...proposers])]);
    }
    for (const { kind, signer, reason, answer, ...decision } of review.decisions) {
      const findingIds = fromJson<string[]>(decision.findingIds);
      if (kind === 'approve') {
        const awaitedVersions = fromJson<SignOff['awaitedVersions']>(decision.awaitedVersions);
        signOffs.push({
          fingerprint: review.fingerprint,
          signer,
          findingIds,
          awaitedVersions,
          teams: fromJson(decision.teams),
          answer: answer as Answer,
        });
      } else if (review.env === env) {
        // Approving a finding, in whichever review, takes back the signer's earlier no to it.
        const later = approvals.filter((each) => each.signer === signer && each.id > decision.id);
        const approved = new Set(later.flatMap((each) => fromJson<string[]>(each.findingIds)));
        const disputed = findingIds.filter((id) => !approved.has(id));
        if (disputed.length === 0) continue;
        const { fingerprint } = review;
        objections.push({ kind: kind as Objection['kind'], signer, reason, findingIds: disputed, fingerprint });
      }
    }
  }

  const waivers = await db.waiver.findMany({ where: { env, subject } });
  return {
    signOffs,
    objections,
    authors,
    approvers: approvers.map(personOf),
    minimumSigners: policy.approvals,
    waivers: waivers.map((waiver) => ({
      ...waiver,
      service: waiver.service ?? undefined,
      group: waiver.group ?? undefined,
      field: waiver.field ?? undefined,
    })),
  };
}
