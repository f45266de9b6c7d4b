const ESCAPE = /(\\(?:[0-7]{1,3}|[xX][\da-fA-F]{1,2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[^]))/u;
const CONTROL_LETTERS = 'abtnvfr';
const FIRST_CONTROL = 7;
const INTEGER = /^(-?)(?:(0[xX][\da-fA-F]{1,32}|[1-9]\d{0,39}|0)|0([0-7]{1,43}))$/;
const FLOAT = /^-?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?[fF]?$/;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function bytesOf(text: string): Uint8Array {
  return encoder.encode(text);
}

export function textOf(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** The bytes that the insides of adjacent string literals stand for. */
export function unescaped(literals: readonly string[]): Uint8Array {
  // No character takes more than three bytes, and no escape more than it has characters.
  const bytes = new Uint8Array(literals.reduce((length, literal) => length + literal.length * 3, 0));
  let length = 0;
  for (const piece of literals.flatMap((literal) => literal.split(ESCAPE))) {
    const meant = piece.startsWith('\\') ? escaped(piece.slice(1)) : piece;
    if (typeof meant === 'number') bytes[length++] = meant;
    else if (meant !== '') length += encoder.encodeInto(meant, bytes.subarray(length)).written;
  }
  return bytes.slice(0, length);
}

/** A byte, or text. */
function escaped(escape: string): number | string {
  if (/^[0-7]/.test(escape)) return parseInt(escape, 8);
  if (/^[xX]./.test(escape)) return parseInt(escape.slice(1), 16);
  if (/^[uU]./.test(escape)) return String.fromCodePoint(parseInt(escape.slice(1), 16));
  const control = escape.length === 1 ? CONTROL_LETTERS.indexOf(escape) : -1;
  return control < 0 ? escape : FIRST_CONTROL + control;
}

export function quoted(bytes: Uint8Array): string {
  const text = textOf(bytes);
  const escape = (character: string): string =>
    '"\\'.includes(character) ? `\\${character}` : `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  const inside = text.includes('\uFFFD')
    ? Array.from(bytes, (byte) => String.fromCharCode(byte))
        .join('')
        .replace(/["\\]|[^ -~]/g, escape)
    : text.replace(/["\\]|[^ -\uFFFF]/g, escape);
  return `"${inside}"`;
}

export function integerOf(word: string): bigint | undefined {
  const [, sign, digits, octal] = INTEGER.exec(word) ?? [];
  if (sign === undefined) return undefined;
  const magnitude = BigInt(digits ?? `0o${octal}`);
  return sign === '' ? magnitude : -magnitude;
}

export function floatOf(word: string): number | undefined {
  if (/^-?inf(?:inity)?$/i.test(word)) return word.startsWith('-') ? -Infinity : Infinity;
  if (/^-?nan$/i.test(word)) return NaN;
  const integer = integerOf(word);
  if (integer !== undefined) return Number(integer);
  return FLOAT.test(word) ? parseFloat(word) : undefined;
}

/** The number with the fewest digits that is the same 32-bit float: 0.1, not 0.10000000149. */
export function shortestFloat32(value: number): number {
  const rounded = Math.fround(value);
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(rounded.toPrecision(digits));
    if (Math.fround(candidate) === rounded) return candidate;
  }
  return rounded;
}
