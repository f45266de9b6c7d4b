import type { Contract } from '@/lib/domain/contracts/contract';
import type { AlignedField, BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { RuleDescription, Schema } from '@/lib/domain/formats/format';
import { describeType } from '@/lib/domain/schema/describe-type';
import { childPath, formatPath, parsePath, pathsOverlap } from '@/lib/domain/schema/field-path';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import type { Field } from '@/lib/domain/schema/model';
import type { MeaningRule } from '../rule';

export interface SubjectEdit extends BeforeAndAfter<Schema> {
  subject?: string | undefined;
  /** The topic's records carry the key's schema id in a header. */
  keyIdsInHeaders?: boolean | undefined;
}

export const keySchemaChanged: MeaningRule<SubjectEdit> = {
  id: 'meaning/key-schema-changed',
  purpose: "A key subject gets no new version, since the schema's id is part of every key's bytes.",
  check({ before, after, subject, keyIdsInHeaders }) {
    if (!subject?.endsWith('-key') || keyIdsInHeaders || fingerprintOf(before) === fingerprintOf(after))
      return undefined;
    return {
      title: 'a new version of a key',
      essence: [fingerprintOf(before), fingerprintOf(after)],
      evidence: { before: "keys begin with the old schema's id", after: "keys begin with the new schema's id" },
      effect:
        'The same key gets other bytes, so its records move to another partition, lose their order, and no longer replace each other in compaction.',
      question: 'Does any reader rely on the order of one key’s records, on a join by key, or on compaction?',
      alternative: 'Keep the key as it is and put the change in the value, or move to a new topic.',
    };
  },
};

export const promisedFieldChanged: MeaningRule<{ aligned: AlignedField; contract: Contract }> = {
  id: 'meaning/promised-field-changed',
  purpose:
    'A field that the contract names as the event id, in the ordering key or in an invariant keeps its name and type.',
  check({ aligned, contract }) {
    const { before, after } = aligned;
    const declared = (field?: Field): string =>
      field ? `${field.name}: ${describeType(field.type)}` : 'no such field';
    if (!before || declared(before) === declared(after)) return undefined;
    const paths = aligned.paths.map((path) => childPath(formatPath(parsePath(path).slice(0, -1)), before.name));
    const role = roleOf(paths, contract, before.name !== after?.name);
    if (role === undefined) return undefined;
    return {
      title: `${role} ${after ? 'changes' : 'loses a field'}`,
      essence: [declared(before), declared(after)],
      evidence: { before: declared(before), after: declared(after) },
      effect: `The contract names ${before.name} in ${role}, and readers that rely on it won't find it as it was.`,
      question: `Does ${role} still hold across old and new records?`,
      alternative: `Keep ${before.name} as it is, or change the contract first.`,
    };
  },
};

/** Raised where a contract is edited, not a schema. */
export const promiseChanged: RuleDescription = {
  id: 'meaning/promise-changed',
  purpose: 'What a contract promises, and who owns it, is changed or taken back only with sign-off.',
};

function roleOf(
  paths: readonly string[],
  { eventId, orderingKey = [], invariants = [] }: Contract,
  isGone: boolean,
): string | undefined {
  const isNamed = (promised: string): boolean => paths.some((path) => pathsOverlap(path, promised));
  if (eventId !== undefined && isNamed(eventId)) return 'the event id';
  if (orderingKey.some(isNamed)) return 'the ordering key';
  const named = invariants.flatMap((invariant) => invariant.match(/\w+(?:\.\w+)*/g) ?? []);
  return isGone && named.some((word) => paths.includes(word)) ? 'an invariant' : undefined;
}
