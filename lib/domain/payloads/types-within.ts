import { memberTypes } from '@/lib/domain/schema/find-fields';
import type { SchemaType } from '@/lib/domain/schema/model';

/** These types, and all that they hold at any depth. */
export function typesWithin(types: readonly SchemaType[]): Set<SchemaType> {
  const reached = new Set(types);
  for (const type of reached) for (const member of memberTypes(type)) reached.add(member);
  return reached;
}
