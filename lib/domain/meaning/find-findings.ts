import type { Contract } from '@/lib/domain/contracts/contract';
import type { Alignment } from '@/lib/domain/diff/alignment';
import type { RuleDescription, Schema } from '@/lib/domain/formats/format';
import { fingerprintOf } from '@/lib/domain/schema/fingerprint';
import { type FieldArrival, fieldArrivals, symbolArrivals } from './arrivals';
import { enumEdits, fieldSite, valueEdits } from './edits';
import type { Finding } from './finding';
import { gatherFindings, type Raised, type Site } from './gather-findings';
import { markedByPerson } from './marked-finding';
import type { MeaningRule } from './rule';
import { attributeChanged, decimalScaleChanged } from './rules/attribute-changed';
import { identityBroughtBack } from './rules/brought-back';
import { keySchemaChanged, promiseChanged, promisedFieldChanged, type SubjectEdit } from './rules/contract-rules';
import { defaultChanged, defaultInventsFact, presenceChanged } from './rules/defaults';
import { docSaysOtherwise } from './rules/doc-says-otherwise';
import { enumDefaultChanged, fixedUnitChanged, symbolBecomesDefault, symbolRenumbered } from './rules/enums';
import { logicalTypeChanged, timeTypeChanged } from './rules/logical-type-changed';
import { nameSaysOtherwise } from './rules/name-says-otherwise';
import { personalDataAdded } from './rules/personal-data-added';
import { rangeChanged } from './rules/range-changed';
import { numberReused, renameLosesData } from './rules/renames';
import { bytesAndText, integerEncodingChanged, lossyNumber, valueReinterpreted } from './rules/representation-changed';
import { unitChanged } from './rules/unit-changed';
import { differsOnlyInDoc, editOf, valueOf } from './value';

export interface MeaningInput extends SubjectEdit {
  alignment: Alignment;
  /** The versions before `before`, oldest first. */
  earlier?: readonly Schema[] | undefined;
  contract?: Contract | undefined;
}

/** In each list, the rule that words an edit best comes first. */
const MEANING_RULES = [
  timeTypeChanged,
  unitChanged,
  decimalScaleChanged,
  attributeChanged,
  logicalTypeChanged,
  nameSaysOtherwise,
  docSaysOtherwise,
  rangeChanged,
];
const VALUE_RULES = [
  numberReused,
  ...MEANING_RULES,
  renameLosesData,
  integerEncodingChanged,
  lossyNumber,
  bytesAndText,
  valueReinterpreted,
  presenceChanged,
  defaultChanged,
];
const ENUM_RULES = [fixedUnitChanged, symbolRenumbered, symbolBecomesDefault, enumDefaultChanged];
const ADDITION_RULES = [personalDataAdded, defaultInventsFact];

export const meaningRules: readonly RuleDescription[] = [
  ...VALUE_RULES,
  ...ENUM_RULES,
  identityBroughtBack,
  ...ADDITION_RULES,
  keySchemaChanged,
  promisedFieldChanged,
  promiseChanged,
  markedByPerson,
];

const WHOLE_RECORD: Site = { anchor: '', path: '', paths: [''], morePaths: false };

/** The changes from `before` to `after` that may alter what a value means, one for each edit. */
export function findFindings(input: MeaningInput): Finding[] {
  const { alignment, earlier = [], contract } = input;
  const edits = valueEdits(alignment, contract);
  const raised = [
    ...edits.flatMap(({ site, edit }) => raise(VALUE_RULES, site, edit)),
    ...enumEdits(alignment).flatMap(({ site, edit }) => raise(ENUM_RULES, site, edit)),
    ...fieldArrivals(alignment, earlier).flatMap(({ site, edit }) => raiseOnArrival(site, edit)),
    ...symbolArrivals(alignment, earlier).flatMap(({ site, edit }) => raise([identityBroughtBack], site, edit)),
  ];
  // Only where nothing else is raised, so that writing a contract changes the id of no finding that was signed.
  const taken = new Set(raised.map(({ site }) => site.anchor));
  const promised = contract
    ? alignment.fields.flatMap((aligned) => raise([promisedFieldChanged], fieldSite(aligned), { aligned, contract }))
    : [];
  raised.push(
    ...promised.filter(({ site }) => !taken.has(site.anchor)),
    ...raise([keySchemaChanged], WHOLE_RECORD, input),
  );

  const findings = gatherFindings(raised);
  const isOnlyProse =
    findings.length > 0 &&
    alignment.fields.every(({ before, after }) => before?.name === after?.name) &&
    raised.every(({ rule }) => rule === unitChanged.id || rule === docSaysOtherwise.id) &&
    edits.every(({ edit }) => differsOnlyInDoc(edit.before, edit.after));
  return isOnlyProse && fingerprintOf(input.before) === fingerprintOf(input.after)
    ? findings.map(withoutNewId)
    : findings;
}

function raise<Edit>(rules: readonly MeaningRule<Edit>[], site: Site, edit: Edit): Raised[] {
  return rules.flatMap((rule) => {
    const concern = rule.check(edit);
    return concern ? { ...concern, rule: rule.id, site } : [];
  });
}

function raiseOnArrival(site: Site, arrival: FieldArrival): Raised[] {
  const { member, namesake, aligned } = arrival;
  const [after, label] = [valueOf(member.type, member), aligned.path];
  return [
    ...raise([identityBroughtBack], site, arrival),
    ...(namesake && 'type' in namesake
      ? raise(MEANING_RULES, site, editOf(valueOf(namesake.type, namesake), after, label))
      : []),
    ...raise(aligned.before ? [] : ADDITION_RULES, site, { value: after, label }),
  ];
}

function withoutNewId(finding: Finding): Finding {
  return {
    ...finding,
    effect: `${finding.effect} The registry drops comments and will give this no new schema id, so the log won't tell old records from new.`,
  };
}
