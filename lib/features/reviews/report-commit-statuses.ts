import { setCommitStatus, type CommitStatus } from '@/lib/adapters/forge/set-commit-status';
import { groupBy } from '@/lib/domain/group-by';
import { policyFor } from '@/lib/domain/policy';
import { headlineOf } from '@/lib/domain/review/headline';
import { worstFirst, type Verdict } from '@/lib/domain/verdict/verdict';
import type { Context } from '@/lib/features/context';
import type { Scene } from '@/lib/features/inventory/find-running';
import { job } from '@/lib/features/job';
import type { CommitCheck } from '@/lib/generated/sqlite/client';
import { COMMIT_STATUS_JOB, findFollowed, findForge } from './follow-commit';
import { loadCheck, ruleAgain } from './rule-again';
import { findingIdsOf, findReviews, linkTo, linkToCheck } from './stored-review';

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
    const failures: unknown[] = [];
    for (const rows of groupBy(followed, ({ repository, commit }) => `${repository} ${commit}`).values()) {
      await report(context, scene, rows).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw new AggregateError(failures, `Can't set the status of ${failures.length} commits`);
  },
});

/** Where one commit was checked with several schemas, the worst counts: a harmless one can't cover for another. */
async function report(context: Context, scene: Scene, rows: readonly CommitCheck[]): Promise<void> {
  const judged = [];
  for (const row of rows) judged.push(...(await judge(context, scene, row)));
  const [worst] = worstFirst(judged);
  const forge = worst && findForge(context, worst.row.repository);
  if (!worst || !forge) return;
  const posted = JSON.stringify(worst.status);
  if (rows.every((row) => row.posted === posted)) return;
  const { env, subject, repository, commit } = worst.row;
  await setCommitStatus(forge, { repository, commit }, worst.status);
  await scene.db.commitCheck.updateMany({ where: { env, subject, repository, commit }, data: { posted } });
}

async function judge(context: Context, scene: Scene, row: CommitCheck) {
  const { env, subject } = row;
  const check = await loadCheck(scene.db, row.checkId);
  const ruled = await ruleAgain(scene, check);
  // Once its schema is registered, a commit that passed is history: later versions say nothing of it.
  if (!ruled || (ruled.registered && row.posted?.includes('"success"'))) return [];
  const { verdict } = ruled.ruling;
  const reviews = await findReviews(scene.db, { where: { env, subject, kind: 'schema' } });
  const review = reviews.find((each) => findingIdsOf(each).join() === findingIdsOf(ruled.ruling).join());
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
