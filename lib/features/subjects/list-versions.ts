import { cellOf } from '@/lib/domain/compatibility/matrix';
import { usageOf } from '@/lib/domain/usage/version-use';
import { align } from '@/lib/domain/diff/align';
import { findChanges } from '@/lib/domain/diff/find-changes';
import { findFindings, type MeaningInput } from '@/lib/domain/meaning/find-findings';
import { pageOf, paging } from '@/lib/features/inputs';
import type { ParsedVersion } from '@/lib/features/reviews/measure-findings';
import { query } from '@/lib/features/use-case';
import { evidenceOf, meaningOf, openSubject, parsedVersions, schemasBefore, subjectInput } from './subject-versions';

export const listVersions = query({
  summary: 'List a subject’s versions, newest first, each with what it changed and who still uses it',
  permission: 'read',
  input: subjectInput.extend(paging),
  async run(scope, input) {
    const subject = await openSubject(scope, input);
    const evidence = await evidenceOf(scope, subject);
    const usage = usageOf(evidence);
    const meaning = await meaningOf(scope, subject, evidence);
    const parsed = parsedVersions(subject);
    const { skip, take } = pageOf(input);
    const rows = subject.versions
      .toReversed()
      .slice(skip, skip + take)
      .map(({ version, schemaId, deleted, problem, approval, firstSeenAt }) => {
        const index = parsed.findIndex((each) => each.version === version);
        const [before, after] = [parsed[index - 1], parsed[index]];
        const step =
          before && after
            ? stepOf(before, after, { ...meaning, earlier: schemasBefore(subject, before.version) })
            : null;
        return { version, schemaId, deleted, problem, approval, firstSeenAt, step, use: usage.of(version) };
      });
    return { rows, total: subject.versions.length, logIsKnown: usage.logIsKnown };
  },
});

function stepOf(
  earlier: ParsedVersion,
  later: ParsedVersion,
  known: Omit<MeaningInput, 'before' | 'after' | 'alignment'>,
) {
  const [before, after] = [earlier.schema, later.schema];
  const alignment = align({ before: before.model, after: after.model });
  const changes = findChanges({ before, after }, alignment);
  const pathsOf = (kept: typeof changes) => new Set(kept.map(({ path }) => path)).size;
  return {
    from: earlier.version,
    added: pathsOf(changes.filter(({ kind }) => kind === 'added')),
    removed: pathsOf(changes.filter(({ kind }) => kind === 'removed')),
    changed: pathsOf(changes.filter(({ kind }) => kind !== 'added' && kind !== 'removed')),
    findings: findFindings({ before, after, alignment, ...known }).length,
    backward: cellOf({ reader: after, writer: before }),
    forward: cellOf({ reader: before, writer: after }),
  };
}
