import { buildSchemaDiff } from '@/lib/domain/diff/build-schema-diff';
import { parseSchema } from '@/lib/domain/formats/formats';
import { checkHistory } from '@/lib/domain/usage/impact';
import { environmentOf } from '@/lib/features/context';
import { whole } from '@/lib/features/inputs';
import { ruleOnProposal } from '@/lib/features/reviews/rule-on-proposal';
import { sourceInput } from '@/lib/features/schemas/source-input';
import { query } from '@/lib/features/use-case';
import { meaningOf, openSubject, schemasBefore, subjectInput, versionOf } from './subject-versions';

export const previewProposal = query({
  summary: 'Compare a proposed schema with a version (the latest by default), and give its verdict. Nothing is stored.',
  permission: 'read',
  // The format and the references are those of `before`, unless given.
  input: subjectInput.extend({
    before: whole.optional(),
    schema: sourceInput.shape.schema,
    format: sourceInput.shape.format.unwrap().optional(),
    references: sourceInput.shape.references.unwrap().optional(),
  }),
  async run(scope, input) {
    const subject = await openSubject(scope, input);
    const before = versionOf(subject, input.before);
    const format = input.format ?? before.schema.format;
    const inherited = format === before.schema.format ? before.schema.source.references : undefined;
    const references = input.references ?? inherited ?? [];
    const after = parseSchema(format, { schema: input.schema, references });
    const authors = scope.actor.email === undefined ? [] : [scope.actor.email];
    const proposal = { subject: subject.name, schema: after, authors };
    const ruled = await ruleOnProposal(scope.db, environmentOf(scope, input.env), proposal, scope.now);
    const { verdict, reasons, warnings, asks } = ruled.ruling;
    return {
      before: before.version,
      proposal: { format, schema: input.schema, references: [...references] },
      needsSignOff: asks.length > 0,
      outcome: { verdict, reasons, warnings },
      history: checkHistory({ schema: after }, ruled.evidence),
      diff: buildSchemaDiff({
        before: before.schema,
        after,
        names: { before: `v${before.version}`, after: 'proposed' },
        ...(await meaningOf(scope, subject, ruled.evidence)),
        earlier: schemasBefore(subject, before.version),
        findings: ruled.base?.version === before.version ? ruled.findings : undefined,
      }),
    };
  },
});
