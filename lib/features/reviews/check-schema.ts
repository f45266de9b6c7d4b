import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import type { Schema } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { policyFor } from '@/lib/domain/policy';
import { progressOf } from '@/lib/domain/review/review-state';
import { rewrittenDocs } from '@/lib/domain/review/rewritten-docs';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { checkPayloads } from '@/lib/features/payloads/check-payloads';
import { storeSchema } from '@/lib/features/schemas/schema-store';
import { sourceInput } from '@/lib/features/schemas/source-input';
import type { Transaction } from '@/lib/features/transact';
import { procedure } from '@/lib/features/use-case';
import { changesOf } from './changes-of';
import { commitInput, followCommit, requireForge } from './follow-commit';
import { knownAuthors, strangersAmong } from './known-authors';
import { supersedeReviews } from './open-review';
import { checkInputs, recordCheck } from './record-check';
import { openSchemaReview, ruleOnProposal, type Ruled } from './rule-on-proposal';

const GUARD_PASS_MS = 3600 * 1000;

export const checkSchema = procedure({
  summary: 'May this schema be registered? Its findings open a review.',
  permission: 'check',
  input: sourceInput.extend({
    ...checkInputs,
    env: name,
    subject: name,
    /** The text of a registered version, with the comments that the registry dropped. */
    base: sourceInput.optional(),
    /** The pull request's address. */
    link: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .optional(),
    /** The commit whose status follows the verdict. */
    commit: commitInput.optional(),
  }),
  async run(scope, input) {
    const { db, actor, now } = scope;
    const { env, subject, link, commit, breakGlass } = input;
    const environment = environmentOf(scope, env);
    if (commit) requireForge(scope, commit.repository);
    const schema = parseSchema(input.format, input);
    const commentedBase = input.base && parseSchema(input.base.format, input.base);
    if (commentedBase) {
      const where = { env, subject: { name: subject }, fingerprint: fingerprintOf(commentedBase) };
      if ((await db.schemaVersion.count({ where })) === 0) {
        throw new Failure('bad-input', `The base must be a registered version of ${subject}, but for its comments.`);
      }
    }
    const authors = await knownAuthors(db, actor, input.authors);
    const ruled = await ruleOnProposal(db, environment, { subject, schema, authors, commentedBase }, now);
    const { base, findings } = ruled;
    const changes = changesOf(ruled);
    const payloads = await checkPayloads(db, ruled);

    return scope.transact(async (transaction) => {
      const origin = actor.kind === 'person' ? 'browser' : 'check';
      const review = await openSchemaReview(transaction, ruled, {
        origin,
        link,
        strangers: strangersAmong(input.authors, authors),
      });
      if (!review && link !== undefined) await supersedeReviews(transaction, { env, subject, link });
      await keepComments(transaction, ruled);
      if (breakGlass !== undefined && actor.scopes?.includes('break-glass')) await passGuard(transaction, ruled);
      const store = ({ format, source }: Schema) => storeSchema(transaction.tx, format, source);
      const textHash = await store(schema);
      const answer = await recordCheck(transaction, {
        env,
        kind: 'schema',
        about: subject,
        subjects: [{ subject, owner: ruled.evidence.owner }],
        authors,
        breakGlass,
        mode: policyFor(environment.policy, subject).mode,
        proposal: { fingerprint: fingerprintOf(schema), textHash, baseHash: base && (await store(base.schema)), link },
        answer: { subject, ...ruled.ruling, findings, rewrittenDocs: rewrittenDocs(changes, findings), review },
      });
      if (commit) await followCommit(transaction, { env, subject, textHash, checkId: answer.check.id, ...commit });
      return { ...answer, payloads };
    });
  },
});

/**
 * Keeps the checked text as the next diff's base, since a registry may drop its comments. A proposal that changes only
 * the comments of a registered version takes that version's place only once it is signed.
 */
async function keepComments({ tx }: Transaction, ruled: Ruled): Promise<void> {
  const { env, subject, schema, authors, commentedBase, ruling, evidence } = ruled;
  const keep = async (text: Schema, { replace }: { replace: boolean }) => {
    const key = { env, subject, fingerprint: fingerprintOf(text) };
    const textHash = await storeSchema(tx, text.format, text.source);
    const where = { env_subject_fingerprint: key };
    await tx.checkedText.upsert({ where, create: { ...key, textHash }, update: replace ? { textHash } : { env } });
  };
  if (commentedBase) await keep(commentedBase, { replace: false });
  const isSigned =
    ruling.asks.length === 0 || progressOf({ asks: ruling.asks, authors }, evidence.approvals).state === 'approved';
  if (isSigned || !ruled.registered) await keep(schema, { replace: true });
}

async function passGuard({ tx, now }: Transaction, { env, subject, schema }: Ruled): Promise<void> {
  const key = { env, subject, fingerprint: fingerprintOf(schema) };
  const expiresAt = new Date(now.getTime() + GUARD_PASS_MS);
  await tx.guardPass.upsert({
    where: { env_subject_fingerprint: key },
    create: { ...key, expiresAt },
    update: { expiresAt },
  });
}
