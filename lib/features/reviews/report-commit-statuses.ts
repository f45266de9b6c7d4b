import { setCommitStatus, type CommitStatus } from '@/lib/adapters/forge/set-commit-status';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { groupBy } from '@/lib/domain/group-by';
import { policyFor } from '@/lib/domain/policy';
import { headlineOf } from '@/lib/domain/review/headline';
import { memoize } from '@/lib/domain/verdict/memoize';
import { worstFirst, type Verdict } from '@/lib/domain/verdict/verdict';
import type { Context } from '@/lib/features/context';
import type { Scene } from '@/lib/features/inventory/find-running';
import { job } from '@/lib/features/job';
import { record } from '@/lib/features/transact';
import type { CommitCheck } from '@/lib/generated/sqlite/client';
import { COMMIT_STATUS_JOB, findFollowed, findForge } from './follow-commit';
import { findReviewOf, loadCheck, ruleAgain, type StoredCheck } from './rule-again';
import { linkTo, linkToCheck } from './stored-review';

type Judging = Scene & { rule: (check: StoredCheck) => ReturnType<typeof ruleAgain> };

const STATES: Record<Verdict, { word: string; state: CommitStatus['state'] }> = {
  safe: { word: 'Safe', state: 'success' },
  'needs-review': { word: 'Needs review', state: 'pending' },
  unknown: { word: 'Unknown', state: 'pending' },
  blocked: { word: 'Blocked', state: 'failure' },
};

/** Sets each status from the verdict as it is now, so a retry or a second run can't bring an older one back. */
export const reportCommitStatuses = job({
  ...COMMIT_STATUS_JOB,
  async run(context, { env, subject }) {
    const { db } = context;
    const environment = context.config.environments.find(({ name }) => name === env);
    if (!environment) return;
    const scene = { db, environment, now: context.now() };
    const followed = await findFollowed(db, { env, subject }, scene.now);
    // Most commits of a pull request leave its schema as it was.
    const rule = memoize(
      (check: StoredCheck) => ruleAgain(scene, check),
      ({ textHash, baseHash, authors }) => [textHash, baseHash, authors.join()],
    );
    const failures: unknown[] = [];
    for (const rows of groupBy(followed, ({ repository, commit }) => `${repository} ${commit}`).values()) {
      await report(context, { ...scene, rule }, rows).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw new AggregateError(failures, `Can't set the status of ${failures.length} commits`);
  },
});

/** Where one commit was checked with several schemas, the worst counts: a harmless one can't cover for another. */
async function report(context: Context, scene: Judging, rows: readonly CommitCheck[]): Promise<void> {
  const judged = [];
  for (const row of rows) judged.push(...(await judge(context, scene, row)));
  const [worst] = worstFirst(judged);
  const forge = worst && findForge(context, worst.row.repository);
  if (!worst || !forge) return;
  const posted = JSON.stringify(worst.status);
  if (rows.every((row) => row.posted === posted)) return;
  const { env, subject, repository, commit } = worst.row;
  const refusal = await setCommitStatus(forge, { repository, commit }, worst.status);
  if (refusal !== undefined) {
    const summary = `Could not set the status of commit ${commit.slice(0, 8)}. ${refusal}`;
    await record(context, SYSTEM, {
      action: 'commit-status.refused',
      env,
      subject,
      summary,
      details: { repository, commit, check: worst.row.checkId },
    });
  }
  await scene.db.commitCheck.updateMany({ where: { env, subject, repository, commit }, data: { posted } });
}

async function judge(context: Context, scene: Judging, row: CommitCheck) {
  const { env, subject } = row;
  const check = await loadCheck(scene.db, row.checkId);
  const ruled = await scene.rule(check);
  // Once its schema is registered, a commit that passed is history: later versions say nothing of it.
  if (!ruled || (ruled.registered && row.posted?.includes('"success"'))) return [];
  const { verdict } = ruled.ruling;
  const review = await findReviewOf(scene.db, ruled);
  const excuse =
    check.breakGlass === null
      ? policyFor(scene.environment.policy, subject).mode === 'report' && 'report mode'
      : 'break-glass';
  const passes = excuse && verdict !== 'safe';
  const status: CommitStatus = {
    name: `readership/${env}/${subject}`.slice(0, 255),
    state: passes ? 'success' : STATES[verdict].state,
    description: `${STATES[verdict].word}${passes ? ` (${excuse})` : ''}: ${headlineOf(ruled.ruling)}`,
    url: (review ? linkTo(context, review) : linkToCheck(context, check)).url,
  };
  return [{ row, status, verdict: passes ? 'safe' : verdict } as const];
}
