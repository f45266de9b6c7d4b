import { fieldHistories } from '@/lib/domain/diff/field-history';
import { MAX_TREE_FIELDS } from '@/lib/domain/diff/field-tree';
import { formats } from '@/lib/domain/formats/formats';
import { describeType } from '@/lib/domain/schema/describe-type';
import { whole } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { openSubject, parsedVersions, subjectInput, versionOf } from './subject-versions';

export const getVersion = query({
  summary: 'Get one version (the latest by default): its text, and its field tree with each field’s history',
  permission: 'read',
  input: subjectInput.extend({ version: whole.optional() }),
  async run(scope, input) {
    const subject = await openSubject(scope, input);
    const { version, schema } = versionOf(subject, input.version);
    const { fields, gone } = fieldHistories(parsedVersions(subject).filter((each) => each.version <= version));
    const { root } = schema.model;
    return {
      version,
      type: describeType(root),
      doc: root.doc,
      text: formats[schema.format].print(schema),
      fields,
      complete: fields.length < MAX_TREE_FIELDS,
      gone,
    };
  },
});
