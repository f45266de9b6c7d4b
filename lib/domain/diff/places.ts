import { childPath } from '@/lib/domain/schema/field-path';
import type { AlignedField, Place } from './alignment';

/** The place of a field of the record at `place`. */
export function placeBeneath({ path, paths, morePaths }: Place, name: string): Place {
  return { path: childPath(path, name), paths: paths.map((each) => childPath(each, name)), morePaths };
}

/** Where a field was: its own place, under the name that it had before. */
export function formerPlace({ path, paths, morePaths, before, after }: AlignedField): Place {
  if (!before || !after) return { path, paths, morePaths };
  const rename = (each: string) => each.slice(0, -childPath('', after.name).length) + childPath('', before.name);
  return { path: rename(path), paths: paths.map(rename), morePaths };
}
