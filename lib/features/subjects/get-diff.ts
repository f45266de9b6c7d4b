import { checkHistory, readerImpacts } from '@/lib/domain/usage/impact';
import { judgeChange } from '@/lib/domain/compatibility/judge-change';
import { buildSchemaDiff } from '@/lib/domain/diff/build-schema-diff';
import type { ChangeKind } from '@/lib/domain/diff/change';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { gapsOf } from '@/lib/domain/verdict/gaps';
import { whole } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import {
  evidenceOf,
  meaningOf,
  openSubject,
  parsedVersions,
  schemasBefore,
  subjectInput,
  versionOf,
} from './subject-versions';

const TAKING_AWAY = new Set<ChangeKind>(['removed', 'renamed', 'retyped']);
const APPROVALS = ['unreviewed', 'baseline', 'approved'] as const;

export const getDiff = query({
  summary: 'Compare two versions of a subject: by default the latest, and the one before `after`',
  permission: 'read',
  input: subjectInput.extend({ before: whole.optional(), after: whole.optional() }),
  async run(scope, input) {
    const subject = await openSubject(scope, input);
    const after = versionOf(subject, input.after);
    const previous = parsedVersions(subject).findLast(({ version }) => version < after.version) ?? after;
    const before = versionOf(subject, input.before ?? previous.version);
    const names = { before: `v${before.version}`, after: `v${after.version}` };
    const evidence = await evidenceOf(scope, subject);
    const diff = buildSchemaDiff({
      before: before.schema,
      after: after.schema,
      names,
      ...(await meaningOf(scope, subject, evidence)),
      earlier: schemasBefore(subject, Math.min(before.version, after.version)),
    });
    const review = await scope.db.review.findFirst({
      where: { env: subject.env, subject: subject.name, kind: 'schema', fingerprint: fingerprintOf(after.schema) },
      select: { id: true },
      orderBy: { id: 'desc' },
    });
    const couldHurt = !diff.readable.forward || diff.changes.some(({ kind }) => TAKING_AWAY.has(kind));
    const steps = subject.versions.filter(({ version }) => before.version < version && version <= after.version);
    return {
      /** What became of the findings on the way: the least settled of those versions' states. */
      approval: APPROVALS.find((state) => steps.some(({ approval }) => approval === state)),
      reviewId: review?.id,
      before: before.version,
      after: after.version,
      judgement: judgeChange({ mode: evidence.mode, comparison: diff, names }),
      // Evidence that could not change the answer is not asked for.
      readers: readerImpacts({ before, after }, evidence).filter(({ status }) => couldHurt || status !== 'unknown'),
      gaps: couldHurt ? gapsOf(evidence) : [],
      history: checkHistory(after, evidence),
      diff,
    };
  },
});
