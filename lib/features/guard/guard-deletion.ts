import { subjectPath } from '@/lib/adapters/schemas/registry/registry-answers';
import type { RawAnswer } from '@/lib/adapters/schemas/registry/registry-client';
import { Failure } from '@/lib/domain/failure';
import { policyFor } from '@/lib/domain/policy';
import { decide } from '@/lib/domain/verdict/decide';
import { outcomeOf } from '@/lib/domain/verdict/verdict';
import { refreshSubject } from '@/lib/features/schemas/refresh-subject';
import { record } from '@/lib/features/transact';
import { loadEvidence } from '@/lib/features/verdicts/load-evidence';
import { withLease } from '@/lib/features/with-lease';
import { refusal, succeeded, type Guarded } from './guarded';

/** A version may go only once none of its records is retained and no deployed service uses it. */
export function guardDeletion(guarded: Guarded, subject: string, named: string | undefined): Promise<RawAnswer> {
  const { context, environment, actor, registry, request, query } = guarded;
  const env = environment.name;
  const isLatest = named === 'latest' || named === '-1';
  if (named !== undefined && !isLatest && !/^\d+$/.test(named)) {
    throw new Failure('bad-input', `"${named}" is not a version. Give a number, or "latest".`);
  }

  return withLease(context.db, `${env}/${subject}`, async () => {
    await refreshSubject(context, environment, subject);
    const evidence = await loadEvidence(context.db, environment, subject, context.now());
    const latest = evidence.versions.findLast(({ deleted }) => !deleted) ?? evidence.versions.at(-1);
    const only = isLatest ? (latest?.version ?? 1) : named === undefined ? undefined : Number(named);
    const versions = evidence.versions.map(({ version }) => version).filter((version) => version === (only ?? version));
    const outcome = outcomeOf(versions.flatMap((version) => decide({ kind: 'deletion', version }, evidence).reasons));

    const what = only === undefined ? subject : `v${only} of ${subject}`;
    if (outcome.verdict !== 'safe' && policyFor(environment.policy, subject).mode === 'enforce') {
      throw refusal(`to delete ${what}`, outcome);
    }
    const path = subjectPath(subject) + (only === undefined ? '' : `/versions/${only}`) + query;
    const answer = await registry.relay({ ...request, path });
    if (succeeded(answer)) {
      const details = { versions, verdict: outcome.verdict, query };
      await record(context, actor, {
        action: 'guard.deleted',
        env,
        subject,
        summary: `Deleted ${what} through the guard`,
        details,
      });
    }
    return answer;
  });
}
