import { breakagesOf } from '@/lib/domain/compatibility/answers';
import type { Breakage, Schema } from '@/lib/domain/formats/format';
import { describeType } from '@/lib/domain/schema/describe-type';
import { pathsOverlap } from '@/lib/domain/schema/field-path';
import { fieldsAt } from '@/lib/domain/schema/find-fields';
import type { SchemaType } from '@/lib/domain/schema/model';
import { isNull } from '@/lib/domain/schema/nullability';
import type { History, Lens, Written } from './history';
import type { Link } from './link-fields';

/** One way in which data of one schema hurts one reader. Paths are in the reader's names. */
export type Harm =
  | { kind: 'fails' | 'garbles' | 'garbles-unused'; field: string; breakage: Breakage }
  /** `may-lose` is for a reader with no schema that hasn't said what it uses. */
  | { kind: 'loses' | 'may-lose'; field: string; renamedTo?: string | undefined }
  /** Only for a reader with no schema, whose code may or may not cope. */
  | { kind: 'retyped'; field: string; from: string; to: string };

/** Equal for the same harm, whichever version does it. */
export function harmKey(harm: Harm): string {
  return JSON.stringify(harm);
}

export function hurts(harm: Harm): boolean {
  return harm.kind !== 'garbles-unused';
}

export function harmsOf(lens: Lens, { schema, earlier }: Written, history: History): Harm[] {
  if (!schema) return [];
  if (!lens.schema) return lostByName(lens.uses, schema, earlier, history);
  const [reader, uses] = [lens.schema, lens.uses];

  const broken = breakagesOf({ reader, writer: schema }).flatMap((breakage): Harm[] => {
    const field = breakage.path;
    if (breakage.effect === 'fails') return [{ kind: 'fails', field, breakage }];
    // Whether a tolerated absence is a loss depends on the history, which a format doesn't know.
    if (breakage.missingField) return [];
    return [{ kind: isUsed(reader, uses, field, history) ? 'garbles' : 'garbles-unused', field, breakage }];
  });

  const failsOnAbsence = broken.some((harm) => harm.kind === 'fails' && harm.breakage.missingField);
  const missing = history
    .links(reader, schema, { uses })
    .filter(({ found, field }) => !found && !(failsOnAbsence && field.presence === 'required'));
  const wasWritten = ({ field }: Link) =>
    earlier.includes(reader) ||
    earlier.some((each) => history.links(reader, each, { uses }).some((link) => link.field === field && link.found));
  return [...broken, ...missing.filter(wasWritten).map((link) => lossOf('loses', link))];
}

/** Used fields whose values become another kind of thing, for a reader that has no schema to resolve them with. */
export function retypesOf({ schema, uses }: Lens, before: Written, after: Written, history: History): Harm[] {
  if (schema || !before.schema || !after.schema) return [];
  return history.links(before.schema, after.schema, { uses, byName: true }).flatMap(({ path, field, counterpart }) => {
    const known = shapesOf(field.type);
    if (!counterpart || shapesOf(counterpart.type).every((shape) => known.includes(shape))) return [];
    return [{ kind: 'retyped', field: path, from: describeType(field.type), to: describeType(counterpart.type) }];
  });
}

function shapesOf(type: SchemaType): string[] {
  if (type.kind === 'union') return type.branches.filter((branch) => branch.kind !== 'union').flatMap(shapesOf);
  if (type.kind === 'enum') return ['string'];
  return isNull(type) ? [] : [type.kind === 'scalar' ? type.family : type.kind];
}

/** A type that several paths share is reported at one of them, so the field itself is looked for too. */
function isUsed(reader: Schema, uses: Lens['uses'], path: string, history: History): boolean {
  if (!uses || uses.some((used) => pathsOverlap(used, path))) return true;
  const fields = fieldsAt(reader.model, path).map((chain) => chain.at(-1));
  // It is in a type that the root doesn't reach, of which `uses` says nothing.
  if (fields.length === 0) return true;
  return history.links(reader, reader, { uses }).some(({ field }) => fields.includes(field));
}

function lostByName(uses: Lens['uses'], writer: Schema, earlier: readonly Schema[], history: History): Harm[] {
  const missing = (before: Schema, after: Schema) =>
    history.links(before, after, { uses, byName: true }).filter(({ found }) => !found);
  // Only the last version to have a field need be compared, which keeps a long history linear.
  const lastToHave = earlier.filter((each, index) => missing(each, earlier[index + 1] ?? writer).length > 0);
  const lost = new Map(lastToHave.flatMap((each) => missing(each, writer)).map((link) => [link.path, link]));
  return Array.from(lost.values(), (link) => lossOf(uses ? 'loses' : 'may-lose', link));
}

function lossOf(kind: 'loses' | 'may-lose', { path, counterpart }: Link): Harm {
  return { kind, field: path, renamedTo: counterpart?.name };
}
