import { wordSet } from '../lazy';
import { type MeaningRule, NEW_FIELD } from '../rule';
import { semanticNames, timeTypeOf } from '../time-types';
import { statedUnits } from '../units/stated-units';
import { familyOf, typeWord, type Value, type ValueEdit } from '../value';

/** Formats that only give a width, which `lossy-number` weighs where it matters. */
const WIDTHS = wordSet('int8 int16 int32 int64 uint32 uint64 float double');

export const timeTypeChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/time-type-changed',
  purpose:
    'A time stays an instant, a local time, a date, a time of day or a duration, and keeps the type that says so.',
  check({ before, after, label }) {
    const [was, is] = [timeTypeOf(before), timeTypeOf(after)];
    if (!was || (was.kind === is?.kind && (was.unit === undefined) === (is.unit === undefined))) return undefined;
    // Where the type goes but the name or doc gives the unit, `unit-changed` compares the two.
    const staysText = familyOf(before) === 'string' && familyOf(after) === 'string' && after.logicalType === undefined;
    if (!is && (staysText || (was.unit !== undefined && statedUnits(after).length > 0))) return undefined;
    const now = is?.name ?? after.logicalType ?? typeWord(after);
    return {
      title: `${was.name} → ${now}`,
      essence: [was.name, now],
      evidence: { before: was.name, after: now },
      effect: `A value that meant ${was.kind} will be read as ${is?.kind ?? `a plain ${typeWord(after)}`}${is?.kind === was.kind ? ', written another way' : ''}.`,
      question: `Does every reader of ${label} know which records hold which kind of time?`,
      alternative: NEW_FIELD,
    };
  },
};

export const logicalTypeChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/logical-type-changed',
  purpose: 'A value keeps the logical type, format or Kafka Connect name that says how to read it.',
  check({ before, after, label }) {
    const is = readingOf(after);
    // Any bytes pass for a decimal's digits, so here a first statement is no proof that it always held.
    const wasRaw = familyOf(before) === 'bytes' && is === 'decimal' && !/decimal|scale/i.test(before.doc);
    const was = readingOf(before) ?? (wasRaw ? typeWord(before) : undefined);
    if (was === undefined || timeTypeOf(before) || kindOf(was) === kindOf(is ?? '')) return undefined;
    if (is === undefined && kindOf(was) !== 'decimal') return undefined;
    const now = is ?? typeWord(after);
    return {
      title: `${was} → ${now}`,
      essence: [was, now],
      evidence: { before: was, after: now },
      effect: `A value written as ${was} will be read as ${now}, and no check compares the two.`,
      question: `Can every reader of ${label} take both?`,
      alternative: NEW_FIELD,
    };
  },
};

function readingOf(value: Value): string | undefined {
  return semanticNames(value).find((name) => !WIDTHS().has(name) && !/^google\.protobuf\.\w+Value$/.test(name));
}

/** Equal for two names of one thing, and for a format and its wider form. */
function kindOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/^.*\.|^idn-|-reference$/g, '')
    .replace(/^(?:url|iri)$/, 'uri');
}
