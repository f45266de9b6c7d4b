import type { Framing, Side } from './span';

/** A framing as one integer, so that a record costs no object: an id in the prefix is itself, the rest are negative. */
export type FramingCode = number;

export const NULL_BYTES = -1;
const EMPTY = -2;
const UNFRAMED = -3;
const GLUE = -4;
const SINGLE_OBJECT = -5;
const FIRST_HEADER_CODE = -6;

export interface Framed {
  framing: Framing;
  schemaRef: string;
  inHeaders: boolean;
}

const PLAIN_FRAMINGS: Record<FramingCode, Framing> = {
  [NULL_BYTES]: 'tombstone',
  [EMPTY]: 'empty',
  [UNFRAMED]: 'unframed',
  [GLUE]: 'glue',
  [SINGLE_OBJECT]: 'avro-single-object',
};

/** Reads the first bytes of a key or value of `length` bytes. Protobuf's message indexes follow the id. */
export function framingOfPrefix(view: DataView, at: number, length: number): FramingCode {
  if (length < 5) return length < 0 ? NULL_BYTES : length === 0 ? EMPTY : UNFRAMED;
  const magic = view.getUint8(at);
  if (magic === 0) {
    let id = view.getInt32(at + 1);
    // No registry gives the id 0: these are the upper bytes of Apicurio's 64-bit id.
    if (id === 0 && length >= 9) id = Math.max(0, view.getInt32(at + 5));
    return id >= 0 ? id : UNFRAMED;
  }
  const second = view.getUint8(at + 1);
  if (magic === 3 && length >= 18 && (second === 0 || second === 5)) return GLUE;
  return magic === 0xc3 && second === 1 && length >= 10 ? SINGLE_OBJECT : UNFRAMED;
}

export interface IdHeader {
  name: Uint8Array;
  side: Side;
  isConfluent: boolean;
  /** Where a record has several, the highest wins, and among equals the last. */
  rank: number;
}

const ID_HEADERS = (['key', 'value'] as const).flatMap((side) =>
  [`apicurio.${side}.globalId`, `apicurio.${side}.contentId`, `__${side}_schema_id`].map((name, rank): IdHeader => ({
    name: new TextEncoder().encode(name),
    side,
    isConfluent: name.startsWith('__'),
    rank,
  })),
);

export function idHeaderNamed(view: DataView, at: number, length: number): IdHeader | undefined {
  for (const header of ID_HEADERS) {
    if (header.name.length !== length) continue;
    let same = 0;
    while (same < length && view.getUint8(at + same) === header.name[same]) same++;
    if (same === length) return header;
  }
  return undefined;
}

const MOST_HEADER_REFS = 4096;

/** Gives codes to the ids met in headers, and says what any code means. */
export class FramingTable {
  private readonly framed: Framed[] = [];
  private readonly codes = new Map<number | string, FramingCode>();
  /** The last GUID for each first word, which spares making a string for every record. */
  private readonly recentGuids = new Map<number, { words: [number, number, number]; code: FramingCode }>();

  codeOfHeader(header: Pick<IdHeader, 'isConfluent'>, view: DataView, at: number, length: number): FramingCode {
    if (!header.isConfluent) {
      const fits = length === 4 || (length === 8 && view.getInt32(at) === 0);
      return fits ? this.codeOf(view.getUint32(at + length - 4)) : UNFRAMED;
    }
    if (length >= 17 && view.getUint8(at) === 1) return this.codeOfGuid(view, at + 1);
    return length >= 5 && view.getUint8(at) === 0 ? this.codeOf(view.getUint32(at + 1)) : UNFRAMED;
  }

  describe(code: FramingCode): Framed {
    if (code >= 0) return { framing: 'id', schemaRef: String(code), inHeaders: false };
    const plain: Framed = { framing: PLAIN_FRAMINGS[code] ?? 'unframed', schemaRef: '', inHeaders: false };
    return this.framed[FIRST_HEADER_CODE - code] ?? plain;
  }

  private codeOfGuid(view: DataView, at: number): FramingCode {
    const first = view.getInt32(at);
    const second = view.getInt32(at + 4);
    const third = view.getInt32(at + 8);
    const fourth = view.getInt32(at + 12);
    const recent = this.recentGuids.get(first);
    if (recent?.words[0] === second && recent.words[1] === third && recent.words[2] === fourth) return recent.code;

    const hex = [first, second, third, fourth].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
    const code = this.codeOf(hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'));
    if (this.recentGuids.size < MOST_HEADER_REFS) this.recentGuids.set(first, { words: [second, third, fourth], code });
    return code;
  }

  /** For an id or a GUID that came in a header. */
  codeOf(ref: number | string): FramingCode {
    const known = this.codes.get(ref);
    if (known !== undefined) return known;
    if (ref !== '' && this.codes.size >= MOST_HEADER_REFS) return this.codeOf('');
    const code = FIRST_HEADER_CODE - this.framed.length;
    this.framed.push({ framing: typeof ref === 'number' ? 'id' : 'guid', schemaRef: String(ref), inHeaders: true });
    this.codes.set(ref, code);
    return code;
  }
}
