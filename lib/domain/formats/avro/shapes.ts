import {
  isCollection,
  isPrimitive,
  PRIMITIVE_KINDS,
  type AvroField,
  type AvroNamed,
  type AvroType,
  type Shape,
} from './avro-type';

/** In characters of keys: about a thousand large subjects. */
const MAX_TABLE_SIZE = 8_000_000;
const MAX_WRITERS_A_READER = 50_000;

const PRIMITIVE_SHAPES = new Map<string, Shape>(PRIMITIVE_KINDS.map((kind, id) => [kind, { id }]));
const table = new Map<string, Shape>();
let tableSize = 0;
let nextId = PRIMITIVE_KINDS.length;

/**
 * Gives the type, and all beneath it, a shape that it shares with every like type of every other schema. A key spells
 * the type out in full and an id is never used again, so emptying the table can cost time but never a right answer.
 */
export function shapeOf(type: AvroType): Shape | null {
  if (isPrimitive(type)) return PRIMITIVE_SHAPES.get(type.kind) ?? null;
  if (type.shape !== undefined) return type.shape;
  // Whatever comes back to this type meanwhile is on a cycle.
  type.shape = null;
  let key = type.kind === 'union' || isCollection(type) ? type.kind : nameKey(type);
  let reachesCycle = false;
  const idOf = (child: AvroType): number | undefined => {
    const shape = shapeOf(child);
    reachesCycle ||= shape === null;
    return shape?.id;
  };
  if (type.kind === 'record') {
    for (const field of type.fields) {
      key += `,${idOf(field.type)}${defaultKey(field)}${word(field.name)}`;
      if (field.aliases.length > 0) key += words(field.aliases);
    }
  } else if (type.kind === 'union') {
    for (const branch of type.branches) key += `,${idOf(branch)}`;
  } else if (type.kind === 'enum') key += `${type.fallback === undefined ? ',' : '='}${words(type.symbols)}`;
  else key += `,${type.kind === 'fixed' ? type.size : idOf(type.element)}`;
  return (type.shape = reachesCycle ? null : internShape(key));
}

export function internShape(key: string): Shape {
  let shape = table.get(key);
  if (!shape) {
    if (tableSize > MAX_TABLE_SIZE) forgetShapes();
    shape = { id: nextId++ };
    table.set(key, shape);
    tableSize += key.length;
  }
  return shape;
}

export function forgetShapes(): void {
  table.clear();
  tableSize = 0;
}

/** Results by a reader's shape and a writer's, for as long as the reader's is in use. */
export class ShapeMemo<Result> {
  private readonly byReader = new WeakMap<Shape, Map<number, Result>>();

  get(reader: Shape, writer: Shape): Result | undefined {
    return this.byReader.get(reader)?.get(writer.id);
  }

  set(reader: Shape, writer: Shape, result: Result): Result {
    const byWriter = this.byReader.get(reader);
    if (byWriter && byWriter.size < MAX_WRITERS_A_READER) byWriter.set(writer.id, result);
    else this.byReader.set(reader, new Map<number, Result>().set(writer.id, result));
    return result;
  }
}

function nameKey({ kind, name, aliases }: AvroNamed): string {
  return `${kind}${word(name.fullName)}${words(aliases.map(({ fullName }) => fullName))}`;
}

/** Enough of a default to settle whether a reader can use it, for which one number is as good as another. */
function defaultKey({ json }: AvroField): string {
  const value = json.default;
  if (value === undefined) return ' ';
  if (typeof value === 'string') return JSON.stringify(value);
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  return JSON.stringify(value, (_, member: unknown) => (typeof member === 'number' ? 0 : member));
}

/** A stored schema's names may hold any character, so each is preceded by its length. */
function word(name: string): string {
  return `${name.length}:${name}`;
}

function words(names: readonly string[]): string {
  return `(${names.map(word).join('')})`;
}
