import { childFields } from '@/lib/domain/schema/find-fields';
import { lazy } from '../lazy';
import type { MeaningRule } from '../rule';
import { wordsOfName } from '../tokens';
import { familyOf, type Value, valueOf } from '../value';
import type { Addition } from './defaults';

const PERSON =
  'customer|user|patient|employee|recipient|sender|passenger|guest|driver|rider|buyer|contact|person|member|cardholder|holder|student|applicant|subscriber|visitor|payer|payee|traveller|traveler|courier|donor|candidate|borrower|player|policyholder|insured|beneficiary|account holder|guardian|spouse|author|reviewer|nurse|doctor|pupil|voter|caller|shopper|resident|consignee';

/** A name's last words say what it holds: `contact_email` is an address, and `email_template` is not. */
const PERSONAL_NAME = lazy(() => {
  const kinds = [
    'e ?mail|phone|telephone|mobile|msisdn|imei|imsi|ssn|social security|passport|iban|dob|birth ?da(?:te|y)|date of birth|birth (?:year|place)',
    '(?:first|last|full|given|family|middle|maiden|legal) ?name|surname|forename|gender|ethnicity|religion|nationality|salary|diagnosis',
    `(?:${PERSON}) (?:name|address|age|location|lat|latitude|lon|lng|longitude|photo|signature|ip)|(?:client|remote) ip|ip address|ipaddress|(?<![a-z] )ip|ip addr`,
    '(?:home|street|postal|mailing|billing|shipping|delivery|residential) address|address line|street|post ?code|postal code|zip code',
    '(?:national|tax|taxpayer|advertising) (?:id|insurance|identifier|number)|drivers? licen[cs]e|driving licen[cs]e|(?:licen[cs]e|number) plate',
    'mrn|cpf|aadhaar|ni number|licen[cs]e number|id card|identity (?:card|document)|home (?:city|town)|birthplace|place of birth|year of birth',
    'sex|sexual orientation|disability|health condition|medications?|biometrics?|face (?:image|template|embedding)|voice ?print|gaid|aaid|cvv|sort code|routing number',
    'credit card|card number|bank account|account number|medical record|idfa|card (?:pan|last ?(?:4|four))|nhs number|nino|blood (?:type|group)|maiden name|next of kin|emergency contact|fingerprint image|selfie|marital status|home (?:latitude|longitude|location)',
  ];
  return new RegExp(
    `(?:^| )(?:${kinds.join('|')})(?:e?s)?(?: (?:address|addresses|addr|numbers?|num|no|e164|hash|\\d))*$`,
  );
});
/** For a name that gives nothing away, a doc that opens by saying what it is. */
const PERSONAL_DOC =
  /^(?:the |an? )?(?:\w+['’]s )?(?:(?:personal|private|contact|national) )?(?:e-?mail address|(?:mobile |tele)?phone number|mobile number|date of birth|(?:home|postal|street|residential) address|(?:passport|social security|medical record|national insurance|tax|driving licence|driver's license) number|(?:first|last|given|family|legal) name|surname|(?:full )?name of the (?:\w+['’]s )?(?:owner|person|patient|customer|passenger|guest|driver|employee|cardholder|recipient)(?!['’\w]))/i;
/** The address of a machine or a business is nobody's. */
const IMPERSONAL =
  /^(?:server|host|node|broker|gateway|pod|proxy|upstream|backend|warehouse|store|depot|office|support)\b/;
const PERSONAL_TAG = /\b(?:pii|phi|personal(?: data)?|gdpr)\b/;

export const personalDataAdded: MeaningRule<Addition> = {
  id: 'meaning/personal-data-added',
  purpose: 'A new field that looks like personal data is seen by a person before it reaches the log.',
  check({ value, label }) {
    const names = personalNames(value);
    if (names.length === 0) return undefined;
    return {
      title: 'new personal data',
      essence: ['', names.join()],
      evidence: { before: 'no such field', after: names.join(', ') },
      effect: `Every reader, export and archive of this subject will hold ${names.join(', ')}, for as long as it keeps records.`,
      question: `Is ${label} personal data? If so, may every reader see it, and how is it erased?`,
      alternative: 'Send an id by which those who may can look it up. Otherwise mark it as personal in the contract.',
    };
  },
};

/** The field's own name, or those of the fields within it. */
function personalNames(added: Value): string[] {
  const fields = new Set(added.field ? [added.field] : []);
  const names = new Set<string>();
  for (const field of fields) {
    if (looksPersonal(valueOf(field.type, field))) names.add(field.name);
    else for (const child of childFields(field.type)) fields.add(child);
  }
  return [...names].sort();
}

export function isPersonalTag(tag: string): boolean {
  return PERSONAL_TAG.test(
    wordsOfName(tag)
      .join(' ')
      .replace(/\bno[nt]? \w+/, ''),
  );
}

/** By an attribute such as `"pii": true` or `"confluent:tags": ["PII"]`. */
export function isTaggedPersonal({ attributes }: Value): boolean {
  return [...attributes].some(([key, text]) => {
    const isLabel = /tag|class|sensitiv|privacy|categor|field_meta/i.test(key);
    return isLabel ? isPersonalTag(text) : isPersonalTag(key) && !/^(?:false|no|none)$/i.test(text);
  });
}

function looksPersonal(value: Value): boolean {
  if (isTaggedPersonal(value) || /^(?:idn-)?email$/.test(value.logicalType ?? '')) return true;
  if (familyOf(value) === 'boolean') return false;
  const name = wordsOfName(value.name).join(' ');
  const isImpersonal = IMPERSONAL.test(name) && /^\w+ (?:ip|street|post|zip|phone|address)/.test(name);
  return !isImpersonal && (PERSONAL_NAME().test(name) || PERSONAL_DOC.test(value.doc));
}
