import { seededRandom } from '@/lib/domain/formats/seeded-random';

type Json = Record<string, unknown>;
type Both<T = unknown> = [writer: T, reader: T];

const PRIMITIVES = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const;
const DEFAULTS = [null, null, 0, 1.5, true, '', 'A', 'NaN', [], {}] as const;
const NAMESPACES = ['shop', 'shop.orders', ''] as const;

/** The texts of a made-up Avro schema, and of a reader that is a few edits away from it. */
export function avroPair(seed: number): { reader: string; writer: string; renamesRecord: boolean } {
  const { below, pick } = seededRandom(seed);
  const rarity = pick([6, 15, 40]);
  const edit = () => below(rarity) === 0;
  let count = 0;
  let renamesRecord = false;

  function names(kind: string): Both<Json> {
    const writer = { type: kind, name: `N${count++}`, namespace: pick(NAMESPACES) };
    const reader: Json = { ...writer };
    if (edit()) reader.namespace = pick(NAMESPACES);
    if (edit()) reader.name = `${writer.name}b`;
    if (below(2) === 0 && JSON.stringify(reader) !== JSON.stringify(writer)) {
      reader.aliases = [below(4) === 0 ? writer.name : `${writer.namespace}.${writer.name}`];
    }
    return [writer, reader];
  }

  function record(depth: number, outer: Both<string>[]): Both {
    const [writer, reader] = names('record');
    const fullName = ({ namespace, name }: Json) => (namespace ? `${namespace}.${name}` : String(name));
    renamesRecord ||= depth > 0 && fullName(writer) !== fullName(reader);
    const within: Both<string>[] = [...outer, [fullName(writer), fullName(reader)]];
    const fields: Both<Json[]> = [[], []];
    for (let index = below(4); index >= 0; index--) {
      const [written, read] = type(depth + 1, within);
      const name = `f${index}`;
      const field: Json = { name, type: read, ...(below(3) === 0 && { default: pick(DEFAULTS) }) };
      if (edit()) Object.assign(field, { name: `g${index}`, aliases: [name] });
      if (edit()) field.aliases = [pick(['f0', 'f1', 'g0', 'g1'])];
      if (!edit()) fields[0].push({ name, type: written });
      if (!edit()) fields[1].splice(edit() ? 0 : fields[1].length, 0, field);
    }
    return [
      { ...writer, fields: fields[0] },
      { ...reader, fields: fields[1] },
    ];
  }

  function union(depth: number, outer: Both<string>[]): Both {
    const branches = [...new Set([pick(PRIMITIVES), pick(PRIMITIVES)])].map((kind): Both => [kind, kind]);
    for (let extra = below(3); extra > 0; extra--) branches.splice(below(3), 0, named(depth, outer));
    // From within a namespace, Java can't name an enclosing type that has none.
    const ancestor = pick(outer.filter((both) => both.every((name) => name.includes('.'))));
    if (ancestor && below(3) === 0) branches.push(ancestor);
    const [written, read] = [0, 1].map((side) =>
      branches.filter((_, index) => index === 0 || !edit()).map((b) => b[side]),
    );
    return [edit() ? written?.[0] : written, edit() ? read?.toReversed() : edit() ? read?.[0] : read];
  }

  function named(depth: number, outer: Both<string>[]): Both {
    if (depth < 3 && below(2) === 0) return record(depth, outer);
    if (below(3) === 0) {
      const [writer, reader] = names('fixed');
      return [
        { ...writer, size: 2 },
        { ...reader, size: edit() ? 3 : 2 },
      ];
    }
    const [writer, reader] = names('enum');
    const symbols = edit() ? pick([['A'], ['C', 'B', 'A']]) : ['A', 'B'];
    return [
      { ...writer, symbols: ['A', 'B'] },
      { ...reader, symbols, ...(below(3) === 0 && { default: 'A' }) },
    ];
  }

  function type(depth: number, outer: Both<string>[]): Both {
    const choice = below(depth < 4 ? 8 : 3);
    if (choice < 3) {
      const kind = pick(PRIMITIVES);
      return [kind, edit() ? pick<unknown>([...PRIMITIVES, ['null', 'double', 'bytes']]) : kind];
    }
    if (choice < 5) return union(depth, outer);
    if (choice < 7) return named(depth, outer);
    const [kind, key] = pick([
      ['array', 'items'],
      ['map', 'values'],
    ] as const);
    const [written, read] = type(depth + 1, outer);
    return [
      { type: kind, [key]: written },
      { type: kind, [key]: read },
    ];
  }

  const [writer, reader] = record(0, []);
  return { reader: JSON.stringify(reader), writer: JSON.stringify(writer), renamesRecord };
}
