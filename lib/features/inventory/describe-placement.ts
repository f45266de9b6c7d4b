import { resolvesIn } from '@/lib/domain/inventory/check-uses';
import type { PlacedParty } from '@/lib/domain/inventory/place-parties';
import type { DeclaredSchema, Reader, Writer } from '@/lib/domain/inventory/readership';
import type { SchemaShelf } from './schema-shelf';

export async function writerOf(
  shelf: SchemaShelf,
  subject: string,
  { party, binding, topic }: PlacedParty,
): Promise<Writer> {
  return { ...party, topic, schema: await shelf.declaredBy(binding, subject) };
}

export async function readerOf(shelf: SchemaShelf, subject: string, placed: PlacedParty): Promise<Reader> {
  const { party, binding, topic, group, replays, unpublished } = placed;
  const schema: DeclaredSchema = unpublished
    ? { kind: 'unknown', why: 'it was seen running, and its manifest was never published' }
    : await shelf.declaredBy(binding, subject);
  const uses = await trustedUses(shelf, subject, placed, schema);
  return { ...party, topic, group, schema, uses, replays, replaysFrom: binding.replaysFrom };
}

/**
 * A manifest may be recorded before its subject is registered, when its `uses` can't be checked. A list that turns out
 * not to fit the subject counts as not stated, so a typo still can't clear a blocker.
 */
async function trustedUses(
  shelf: SchemaShelf,
  subject: string,
  { binding, shared }: PlacedParty,
  schema: DeclaredSchema,
): Promise<string[] | undefined> {
  const { uses } = binding;
  if (uses === undefined || uses.length === 0 || binding.schema) return uses;
  const found =
    schema.kind === 'fixed'
      ? uses.filter((path) => resolvesIn([schema.schema.model], path))
      : await shelf.pathsIn(subject, uses, binding.message);
  return found.length >= (shared ? 1 : uses.length) ? found : undefined;
}
