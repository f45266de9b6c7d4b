import type { MeaningRule } from '../rule';
import { wordsOfName } from '../tokens';
import { statedUnits } from '../units/stated-units';
import { identityOf } from '../units/unit-shift';
import type { Value, ValueEdit } from '../value';

/** A field that old records lack. */
export interface Addition {
  value: Value;
  label: string;
}

const PLACEHOLDER =
  /^$|(?:^| )(?:unknown|unspecified|undefined|unset|unrecognized|unrecognised|not set|no value|no data|not specified|not available|missing|invalid|do not use)(?: |$)|^(?:n a|na|nan|null|nil)$/;
/** A counter or setting of the system itself: before it existed, it had counted nothing. */
const MACHINERY =
  /\b(?:config|mode|policy|strategy|type|flags|retry|retries|attempts?|versions?|revision|offset|index|sequence|id|timestamp|epoch|errors?|failures?|dropped|skipped|partitions?|threads?|replicas?|redeliver\w*|restarts?|batch|hops?|priority|padding|reserved)\b/;
/** Most new flags switch on something new, and so were truly off. These say something of a person or a deal. */
const ATTESTATION =
  /^(?:has|had|was|were|did|contains|requires|needs|includes|uses|owns|lives)\b|\b(?:diabetic|organic|employed|married|veteran|vip|student|sanctioned|pep|kyc|checked|inspected|tested|screened|certified|licensed|confirmed|authenticated|encrypted|stolen|recalled|contaminated|injur\w*|fatal|deceased|overdue|late|disputed|returned|subscribed|marketing|dangerous|perishable|refrigerated|alcohol\w*|vegan|halal|accessible|consent\w*|opt\w* (?:in|out)|agreed|accepted|verified|insured|paid|refunded|exempt|taxable|fraud\w*|smoker|pregnant|allerg\w*|minor|adult|resident|citizen|member|damaged|hazardous|fragile|signed|approved|passed|delivered|cancell?ed|eligible|vaccinated|gift)\b/;

/** A flag named as a statement, unless it is about the system and not the world. */
const STATEMENT = /^is |(?:ed|worn|given|taken|known|seen|sold)$/;
const SWITCH =
  /\b(?:enabled?|disabled?|allowed|required|supported|skip\w*|ignored?|forced?|test|debug|dry|synthetic|internal|hidden|deleted|archived|truncated|compress\w*|chunk\w*|cached?|sampled|replay\w*|retr\w+|backfill\w*|migrat\w+|deprecated|deferred|duplicate|store|push|version|snapshot)\b/;
const OF_THE_SYSTEM =
  /\b(?:replica|partition|topic|segment|producer|consumer|cluster|region|server|job|push|version|message|record)s?\b/i;
/** A doc that makes a flag a statement about someone. */
const ABOUT_SOMEONE =
  /^(?:whether|true (?:if|when)) (?:the|this|an?) (?:patient|customer|passenger|driver|employee|applicant|guest|person|buyer|seller|rider|tenant|borrower|student|donor)\b/i;

export const defaultInventsFact: MeaningRule<Addition> = {
  id: 'meaning/default-invents-fact',
  purpose: "A new field's default does not state a fact that old records never held.",
  check({ value, label }) {
    const fallback = value.field?.default ?? zeroSymbolOf(value);
    if (fallback === undefined || !statesFact(value, fallback)) return undefined;
    return {
      title: `old records read as ${fallback}`,
      essence: ['', `${canonical(fallback)} ${identityOf(statedUnits(value))}`],
      evidence: { before: 'no such field', after: `default: ${fallback}` },
      effect: `Every record written before this change will be read as having ${label} = ${fallback}.`,
      question: `Was ${fallback} true of all earlier records? Is it only a parsing fallback? Can a reader tell it from unknown?`,
      alternative: `Make ${label} nullable, with null as its default, so that old records say that it is unknown.`,
    };
  },
};

export const defaultChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/default-changed',
  purpose: 'A field keeps its default, which is what every record without it means.',
  check({ before, after, label, aligned }) {
    const [was, is] = [before.field?.default, after.field?.default];
    if (aligned?.matchedBy === 'likeness' || was === is || canonical(was) === canonical(is)) return undefined;
    // No record lacks a field that was required, and none may lack one that is now.
    if (was === undefined && (before.field?.presence === 'required' || !statesFact(after, is))) return undefined;
    if (is === undefined && (after.field?.presence === 'required' || !statesFact(before, was))) return undefined;
    const [then, now] = [was ?? 'nothing', is ?? 'nothing'];
    return {
      title: `default ${then} → ${now}`,
      essence: [canonical(was), canonical(is)],
      evidence: { before: `default: ${then}`, after: `default: ${now}` },
      effect: `A record without ${label} was read as ${then}, and will be read as ${now}.`,
      question: `Is ${now} right for the records that were written without ${label}?`,
      alternative: `Keep the default, and have producers write ${now} themselves.`,
    };
  },
};

export const presenceChanged: MeaningRule<ValueEdit> = {
  id: 'meaning/presence-changed',
  purpose: 'A value that was always there does not become null or missing, and missing stays apart from zero.',
  check({ before, after, label, aligned }) {
    const [was, is] = [presenceOf(before), presenceOf(after)];
    const isSameShape =
      before.collection === after.collection && (before.type.kind === 'record') === (after.type.kind === 'record');
    if (was === is || !after.field || aligned?.matchedBy === 'likeness' || !isSameShape) return undefined;
    // A default that goes is `default-changed`'s.
    if (before.field?.presence === 'defaulted' && !after.nullable) return undefined;
    const isZeroShift = [was, is].includes('zero when missing') && [was, is].includes('may be missing');
    if (
      isZeroShift ? after.type.kind === 'record' || after.field.oneOf !== before.field?.oneOf : was !== 'always there'
    )
      return undefined;
    return {
      title: `${was} → ${is}`,
      essence: [was, is],
      evidence: { before: was, after: is },
      effect: isZeroShift
        ? `One version can't tell a zero in ${label} from no value, so the other will take one for the other.`
        : `${label} always had a value, and a reader may now get none.`,
      question: `What does a record without ${label} mean, and does every reader handle one?`,
      alternative: `Keep writing ${label} as before until every reader handles its absence, and say in its doc what that means.`,
    };
  },
};

/** A word that stands where a value is lacking. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(wordsOfName(text).join(' '));
}

/** What a proto3 enum reads as in a record that lacks it, as JSON. */
function zeroSymbolOf({ type, field, collection }: Value): string | undefined {
  if (type.kind !== 'enum' || field?.presence !== 'implicit' || collection) return undefined;
  const name = type.symbols.find(({ number }) => number === 0)?.name;
  return name === undefined || /(?:^|_)(?:none|default|no|unused)(?:_|$)/i.test(name)
    ? undefined
    : JSON.stringify(name);
}

function presenceOf({ nullable, field }: Value): string {
  if (nullable || field?.presence === 'optional') return 'may be missing';
  return field?.presence === 'implicit' ? 'zero when missing' : 'always there';
}

/** Null, empty, -1 and "unknown" claim nothing. False and 0 do, where they speak of the world. */
function statesFact(value: Value, json = 'null'): boolean {
  const isFact = (fallback: unknown): boolean => {
    if (typeof fallback === 'string') return !isPlaceholder(fallback);
    if (typeof fallback === 'object') return Object.values(fallback ?? {}).some(isFact);
    if (fallback !== 0 && fallback !== false) return fallback !== -1;
    // In Protobuf, that is what every field without a default is.
    if (value.field?.number !== undefined) return false;
    const name = wordsOfName(value.name).join(' ');
    if (fallback === 0) return !MACHINERY.test(name);
    return (
      ATTESTATION.test(name) ||
      ABOUT_SOMEONE.test(value.doc) ||
      (STATEMENT.test(name) && !SWITCH.test(name) && !OF_THE_SYSTEM.test(value.doc))
    );
  };
  const isDeclaredUnknown =
    value.doc.includes(json) && /\b(?:unknown|not (?:known|set|available)|unset)\b/i.test(value.doc);
  return !isDeclaredUnknown && isFact(JSON.parse(json));
}

/** Equal for 1 and 1.0, and for one object's keys in any order. Long runs of digits are kept as they are. */
function canonical(json: string | undefined): string {
  if (json === undefined || /^-?\d+$/.test(json)) return json ?? '';
  return JSON.stringify(JSON.parse(json), (_key, each: unknown) =>
    typeof each === 'object' && each !== null && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
}
