import { type FramingTable, framingOfPrefix, idHeaderNamed, NULL_BYTES } from './framing';

const SMALLEST_RECORD = 7;

/** What the census takes from each record of one batch, in arrays that the next batch uses again. */
export class RecordColumns {
  count = 0;
  offsetDeltas = new Int32Array(1024);
  timeDeltas = new Float64Array(1024);
  keys = new Int32Array(1024);
  values = new Int32Array(1024);
  private at = 0;

  /** Reads `count` records. Throws a RangeError unless they fill the view exactly. */
  parse(view: DataView, count: number, framings: FramingTable): void {
    if (count < 0 || count * SMALLEST_RECORD > view.byteLength) throw new RangeError('its record count is wrong');
    if (count > this.keys.length) this.grow(count);
    const { offsetDeltas, timeDeltas, keys, values } = this;
    this.count = count;
    this.at = 0;
    let lastDelta = -1;
    for (let index = 0; index < count; index++) {
      const length = this.varint(view);
      const recordEnd = this.at + length;
      this.at++;
      timeDeltas[index] = this.varlong(view);
      const offsetDelta = this.varint(view);
      if (offsetDelta <= lastDelta) throw new RangeError('its records are out of order');
      offsetDeltas[index] = lastDelta = offsetDelta;
      keys[index] = this.framing(view);
      values[index] = this.framing(view);
      const headerCount = this.varint(view);
      if (headerCount > 0) this.headers(view, headerCount, index, framings);
      if (this.at !== recordEnd) throw new RangeError('a record has the wrong length');
    }
    if (this.at !== view.byteLength) throw new RangeError('its records have the wrong length');
  }

  private framing(view: DataView): number {
    const length = this.varint(view);
    const code = framingOfPrefix(view, this.at, length);
    if (length > 0) this.at += length;
    return code;
  }

  /** An id in a header beats the prefix, since the payload then has none and may begin with any byte. */
  private headers(view: DataView, count: number, index: number, framings: FramingTable): void {
    let keyRank = 0;
    let valueRank = 0;
    for (let read = 0; read < count; read++) {
      const nameLength = this.varint(view);
      if (nameLength < 0) throw new RangeError('a header has no name');
      const header = idHeaderNamed(view, this.at, nameLength);
      this.at += nameLength;
      const length = this.varint(view);
      if (length < 0) continue;
      if (header && header.rank >= (header.side === 'key' ? keyRank : valueRank)) {
        const codes = header.side === 'key' ? this.keys : this.values;
        if (codes[index] !== NULL_BYTES) codes[index] = framings.codeOfHeader(header, view, this.at, length);
        if (header.side === 'key') keyRank = header.rank;
        else valueRank = header.rank;
      }
      this.at += length;
    }
  }

  private varint(view: DataView): number {
    let byte = view.getUint8(this.at++);
    let value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = view.getUint8(this.at++);
      value |= (byte & 0x7f) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
  }

  private varlong(view: DataView): number {
    let byte = view.getUint8(this.at++);
    const isNegative = byte & 1;
    let value = (byte & 0x7f) >> 1;
    for (let scale = 64; byte > 0x7f; scale *= 128) {
      if (scale > 2 ** 63) throw new RangeError('a timestamp is too long');
      byte = view.getUint8(this.at++);
      value += (byte & 0x7f) * scale;
    }
    return isNegative ? -value - 1 : value;
  }

  private grow(count: number): void {
    this.offsetDeltas = new Int32Array(count);
    this.timeDeltas = new Float64Array(count);
    this.keys = new Int32Array(count);
    this.values = new Int32Array(count);
  }
}
