import { isCollection, PRIMITIVE_KINDS, type AvroNamed, type AvroType, type Shape } from './avro-type';

/** In characters of keys: about a thousand large subjects. */
const MAX_TABLE_SIZE = 8_000_000;

const PRIMITIVE_SHAPES = new Map<string, Shape>(PRIMITIVE_KINDS.map((kind, id) => [kind, { id }]));
const table = new Map<string, Shape>();
let tableSize = 0;
let nextId = PRIMITIVE_KINDS.length;

/**
 * Gives the type, and all beneath it, a shape that it shares with every like type of every other schema. A key spells
 * the type out in full and an id is never used again, so emptying the table can cost time but never a right answer.
 */
export function shapeOf(type: AvroType): Shape | null {
  if (!('shape' in type)) return PRIMITIVE_SHAPES.get(type.kind) ?? null;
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
    for (const { name, aliases, hasDefault, type: child } of type.fields) {
      key += `${hasDefault ? '=' : ','}${idOf(child)} ${word(name)}${aliases.length > 0 ? words(aliases) : ''}`;
    }
  } else if (type.kind === 'union') {
    for (const branch of type.branches) key += `,${idOf(branch)}`;
  } else if (type.kind === 'enum') key += `${type.fallback === undefined ? ',' : '='}${words([...type.symbols])}`;
  else key += `,${type.kind === 'fixed' ? type.size : idOf(type.element)}`;
  return (type.shape = reachesCycle ? null : intern(key));
}

export function forgetShapes(): void {
  table.clear();
  tableSize = 0;
}

function intern(key: string): Shape {
  let shape = table.get(key);
  if (!shape) {
    if (tableSize > MAX_TABLE_SIZE) forgetShapes();
    shape = { id: nextId++ };
    table.set(key, shape);
    tableSize += key.length;
  }
  return shape;
}

function nameKey({ kind, name, aliases }: AvroNamed): string {
  return `${kind}${word(name.fullName)}${words(aliases.map(({ fullName }) => fullName))}`;
}

/** A stored schema's names may hold any character, so each is preceded by its length. */
function word(name: string): string {
  return `${name.length}:${name}`;
}

function words(names: readonly string[]): string {
  return `(${names.map(word).join('')})`;
}
