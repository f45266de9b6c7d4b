/** What a schema can't say about one field. */
export interface FieldTerms {
  unit?: string | undefined;
  nullMeans?: string | undefined;
  missingMeans?: string | undefined;
  defaultMeans?: string | undefined;
  /** Left out where nobody has said. */
  personal?: boolean | undefined;
}

export const EVENT_KINDS = ['notification', 'full-state'] as const;
export const UNKNOWN_FIELD_FATES = ['survive', 'vanish'] as const;
export const ERASURE_METHODS = ['expiry', 'compaction'] as const;

/** What a subject's owner promises its readers. Every part may be left out. It is plain data. */
export interface Contract {
  owner?: string | undefined;
  description?: string | undefined;
  /** The path of the field by which a redelivered event is recognised. */
  eventId?: string | undefined;
  /** The paths of the fields that make up the record's key. */
  orderingKey?: string[] | undefined;
  kind?: (typeof EVENT_KINDS)[number] | undefined;
  replaySafe?: boolean | undefined;
  /** The longest that a record is kept: a duration such as `30d`, or `forever`. */
  retention?: string | undefined;
  /** How personal data is erased. `person` is the path of the field that says whose it is. */
  erasure?: { by: (typeof ERASURE_METHODS)[number]; person?: string | undefined } | undefined;
  /** What should become of fields that a service which passes events on doesn't know. */
  unknownFields?: (typeof UNKNOWN_FIELD_FATES)[number] | undefined;
  invariants?: string[] | undefined;
  /** The subject that replaces this one. */
  successor?: string | undefined;
  /** By field path. */
  fields?: Record<string, FieldTerms> | undefined;
}

export function termsOfField({ fields = {} }: Contract, path: string): FieldTerms {
  return (Object.hasOwn(fields, path) && fields[path]) || {};
}

export function personalFields({ fields = {} }: Contract): string[] {
  return Object.entries(fields).flatMap(([path, { personal }]) => (personal ? path : []));
}
