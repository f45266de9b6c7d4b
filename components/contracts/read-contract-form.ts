import type { FormValues } from '@/components/ui/form';
import {
  type Contract,
  ERASURE_METHODS,
  EVENT_KINDS,
  type FieldTerms,
  UNKNOWN_FIELD_FATES,
} from '@/lib/domain/contracts/contract';

/** A blank control states nothing. A field's controls share their names with every other field's, row by row. */
export function readContractForm(form: FormValues): Contract {
  const text = (name: string, row = 0): string | undefined => form.all(name)[row]?.trim() || undefined;
  const answer = (name: string, row = 0): boolean | undefined =>
    text(name, row) ? text(name, row) === 'true' : undefined;
  const list = (name: string, item: RegExp): string[] | undefined =>
    text(name)
      ?.match(item)
      ?.flatMap((each) => each.trim() || []);

  const fields = new Map<string, FieldTerms>();
  for (const row of form.all('path').keys()) {
    const terms = {
      unit: text('unit', row),
      nullMeans: text('nullMeans', row),
      missingMeans: text('missingMeans', row),
      defaultMeans: text('defaultMeans', row),
      personal: answer('personal', row),
    };
    if (Object.values(terms).every((term) => term === undefined)) continue;
    const path = text('path', row);
    if (path === undefined) throw new Error(`Name the field in row ${row + 1}.`);
    if (fields.has(path)) throw new Error(`${path} is listed twice. Put all that you say of it in one row.`);
    fields.set(path, terms);
  }
  const by = ERASURE_METHODS.find((method) => method === text('erasure'));
  if (by === undefined && text('person') !== undefined)
    throw new Error('Choose how personal data is erased, or clear the person’s field.');

  return {
    owner: text('owner'),
    description: text('description'),
    eventId: text('eventId'),
    orderingKey: list('orderingKey', /(?:`[^`]*`|[^,])+/g),
    kind: EVENT_KINDS.find((kind) => kind === text('kind')),
    replaySafe: answer('replaySafe'),
    retention: text('retention'),
    erasure: by && { by, person: text('person') },
    unknownFields: UNKNOWN_FIELD_FATES.find((fate) => fate === text('unknownFields')),
    invariants: list('invariants', /.+/g),
    successor: text('successor'),
    fields: fields.size === 0 ? undefined : Object.fromEntries(fields),
  };
}
