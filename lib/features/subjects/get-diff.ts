import { checkHistory, readerImpacts } from '@/lib/domain/usage/impact';
import { judgeChange } from '@/lib/domain/compatibility/judge-change';
import { buildSchemaDiff } from '@/lib/domain/diff/build-schema-diff';
import { whole } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { evidenceOf, openSubject, parsedVersions, schemasBefore, subjectInput, versionOf } from './subject-versions';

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
    const diff = buildSchemaDiff({
      before: before.schema,
      after: after.schema,
      names,
      subject: subject.name,
      earlier: schemasBefore(subject, Math.min(before.version, after.version)),
    });
    const evidence = await evidenceOf(scope, subject);
    return {
      before: before.version,
      after: after.version,
      judgement: judgeChange({ mode: evidence.mode, comparison: diff, names }),
      readers: readerImpacts({ before, after }, evidence),
      unclaimedGroups: evidence.readership.unclaimedGroups.length,
      history: checkHistory(after, evidence),
      diff,
    };
  },
});
