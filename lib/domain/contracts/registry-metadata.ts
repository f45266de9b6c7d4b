import { z } from 'zod';
import { isPersonalTag, isTaggedPersonal } from '@/lib/domain/meaning/rules/personal-data-added';
import { valueOf } from '@/lib/domain/meaning/value';
import { matchesPattern } from '@/lib/domain/name-pattern';
import { shortName } from '@/lib/domain/schema/describe-type';
import { listFields, recordsWithin } from '@/lib/domain/schema/find-fields';
import type { Field, SchemaModel } from '@/lib/domain/schema/model';
import { type Contract, termsOfField } from './contract';

const MAX_FIELDS = 10_000;
const OWNER_KEYS = ['owner_team', 'team', 'owner'];

/** It is other people's data: a part in another shape says nothing. */
const metadataSchema = z
  .object({
    tags: z.record(z.string(), z.array(z.string()).catch([])).catch({}),
    properties: z.record(z.string(), z.string().catch('')).catch({}),
  })
  .catch({ tags: {}, properties: {} });

export function ownerInMetadata(metadata: unknown): string | undefined {
  const properties = new Map(
    Object.entries(metadataSchema.parse(metadata).properties).map(([key, value]) => [
      key.toLowerCase().replace(/[-.]/, '_'),
      value.trim(),
    ]),
  );
  return OWNER_KEYS.map((key) => properties.get(key)).find((owner) => owner && !owner.includes('\0'));
}

/** The paths of the fields that the registry's metadata, or the schema's own attributes, tag as personal data. */
export function taggedPersonal(model: SchemaModel, metadata: unknown): string[] {
  const patterns = Object.entries(metadataSchema.parse(metadata).tags)
    .filter(([, tags]) => tags.some(isPersonalTag))
    .map(([pattern]) => pattern.split('.').reverse());
  const above: Field[] = [];
  return listFields(model, MAX_FIELDS).flatMap(({ path, depth, field }) => {
    above[depth] = field;
    const parent = above[depth - 1];
    // A tag's path ends with the field's name, after its record's or its parent field's.
    const holders = (): string[] => [
      parent?.name ?? '$',
      ...recordsWithin(parent?.type ?? model.root).map(({ name }) => shortName(name)),
    ];
    const isTagged = patterns.some(
      ([name = '', holder = '*']) =>
        matchesPattern(name, field.name) && holders().some((each) => matchesPattern(holder, each)),
    );
    return isTagged || isTaggedPersonal(valueOf(field.type, field)) ? path : [];
  });
}

/** What the contract says of a field itself comes first. */
export function withPersonalTags(contract: Contract, tagged: readonly string[]): Contract {
  if (tagged.length === 0) return contract;
  const fields = tagged.map((path) => {
    const terms = termsOfField(contract, path);
    return [path, { ...terms, personal: terms.personal ?? true }] as const;
  });
  return { ...contract, fields: { ...contract.fields, ...Object.fromEntries(fields) } };
}
