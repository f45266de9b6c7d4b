import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { describeType } from '@/lib/domain/schema/describe-type';
import type { SchemaType } from '@/lib/domain/schema/model';
import { withoutNull } from '@/lib/domain/schema/nullability';
import { type Member, memberOf } from '../members';
import { abbreviates, isSameWord, lacking } from '../prose/kinship';
import { type Term, termsOf } from '../prose/terms';
import type { Concern, MeaningRule } from '../rule';
import { wordsOfName } from '../tokens';
import { familyOf, type ValueEdit } from '../value';

export const renameLosesData: MeaningRule<ValueEdit> = {
  id: 'meaning/rename-loses-data',
  purpose:
    'A field is not renamed or renumbered in a way that readers take, in silence, for one field gone and another added.',
  check({ before: { field: before }, after: { field: after }, aligned }) {
    if (aligned?.matchedBy !== 'likeness' || !before || !after) return undefined;
    if (before.presence === 'required' && after.presence === 'required') return undefined;
    const [was, is] = [before, after].map(({ name, number }) => (number === undefined ? name : `${name} = ${number}`));
    const [reader, written] = after.presence === 'required' ? [before, after] : [after, before];
    return {
      title: `${was} → ${is}`,
      essence: [`${was}`, `${is}`],
      evidence: { before: `${was}`, after: `${is}` },
      effect: `No reader connects the two: a record with a value in ${written.name} will be read with ${reader.name} ${reader.default === undefined ? 'empty' : `= ${reader.default}`}, and no error.`,
      question: `Is ${after.name} the same data as ${before.name}? If so, who reads it across this change?`,
      alternative:
        before.number === undefined
          ? `Give ${after.name} the alias ${before.name} where the format has aliases, or write both until nobody reads ${before.name}.`
          : `Keep the number ${before.number}.`,
    };
  },
};

export const numberReused: MeaningRule<ValueEdit> = {
  id: 'meaning/number-reused',
  purpose: "A Protobuf field's number is not handed to another field.",
  check({ before, after, aligned }) {
    if (aligned?.matchedBy !== 'number' || before.name === after.name || !before.field || !after.field)
      return undefined;
    const movedTo = memberOf(aligned.owner.after, before.name)?.number;
    const movedFrom = memberOf(aligned.owner.before, after.name)?.number;
    const reuse = reuseOf(before.field, after.field);
    // No other rule reads the doc of a field that has moved, so a sign-off must not outlast an edit to it.
    const doc = after.doc.replaceAll(/\s+/g, ' ');
    if (movedTo !== undefined && movedTo === movedFrom) {
      const names = [before.name, after.name].sort().join(' ↔ ');
      const numbers = [movedTo, after.field.number].sort().join();
      return {
        ...reuse,
        title: names,
        essence: [names, `${numbers} ${doc}`],
        sharedAs: `${aligned.owner.after.name} ${names}`,
      };
    }
    if (movedTo !== undefined || movedFrom !== undefined)
      return { ...reuse, essence: [reuse.essence[0], `${reuse.essence[1]} ${doc}`] };

    const keepsType = familyOf(before) === familyOf(after);
    const isSameThing =
      isRespelling({ before: before.name, after: after.name }) ||
      describesTheSame({ before: before.doc, after: after.doc }) ||
      hasSameMembers({ before: before.type, after: after.type });
    return keepsType && isSameThing ? undefined : reuse;
  },
};

/** Whether the two are different fields that only share a number, since one of their names is now or was elsewhere. */
export function isOtherField({ before, after, aligned }: ValueEdit): boolean {
  if (aligned?.matchedBy !== 'number' || before.name === after.name) return false;
  return (memberOf(aligned.owner.after, before.name) ?? memberOf(aligned.owner.before, after.name)) !== undefined;
}

/** As it would be declared: `string note = 4`. */
export function declarationOf(member: Member): string {
  const type = 'type' in member ? `${describeType(withoutNull(member.type))} ` : '';
  return `${type}${member.name}${member.number === undefined ? '' : ` = ${member.number}`}`;
}

export function reuseOf(holder: Member, heir: Member): Concern {
  const [{ name: before }, { name: after, number }] = [holder, heir];
  return {
    title: `${before} → ${after}`,
    essence: [declarationOf(holder), declarationOf(heir)],
    evidence: { before: declarationOf(holder), after: declarationOf(heir) },
    effect: `Records hold only the number ${number}, so a value written as ${before} will be read as ${after}.`,
    question: `Is ${after} the same thing as ${before}, under a new name?`,
    alternative: `Give ${after} a number that was never used, and write \`reserved ${number};\` if nothing else keeps it.`,
  };
}

/** Whether one name only spells out, shortens or adds to the other. `customer_id` and `merchant_id` are two things. */
export function isRespelling(names: BeforeAndAfter<string>, areAlike = isSameWord): boolean {
  const [before, after] = [wordsOfName(names.before), wordsOfName(names.after)];
  const [short = '', long = ''] = [before.join(''), after.join('')].sort((a, b) => a.length - b.length);
  if (long.includes(short) || /^(?:val|value|data)$/.test(short)) return true;
  const [then, now] = [termsOf(before.join(' ')), termsOf(after.join(' '))];
  const isWithin = (own: Term[], other: Term[]): boolean =>
    own.length > 0 &&
    lacking(own, other, areAlike).every((term) =>
      other.some(({ text }) => abbreviates(term.text, text) || abbreviates(text, term.text)),
    );
  return isWithin(then, now) || isWithin(now, then);
}

/** Whether two docs are one but for a word or two, such as the name. The doc's own rule weighs those. */
export function describesTheSame({ before = '', after = '' }: Partial<BeforeAndAfter<string | undefined>>): boolean {
  const [then, now] = [new Set(before.toLowerCase().match(/\w+/g)), new Set(after.toLowerCase().match(/\w+/g))];
  const shared = [...then].filter((word) => now.has(word)).length;
  return then.size > 0 && shared >= 0.8 * Math.max(then.size, now.size);
}

function hasSameMembers({ before, after }: BeforeAndAfter<SchemaType>): boolean {
  if (before.kind === 'enum' && after.kind === 'enum') return before.name === after.name;
  if (before.kind !== 'record' || after.kind !== 'record' || before.name === after.name) return false;
  // A message that was renamed along with its field.
  const kept = before.fields.filter(({ name, number }) => memberOf(after, number)?.name === name);
  return kept.length > 0 && kept.length >= before.fields.length / 2;
}
