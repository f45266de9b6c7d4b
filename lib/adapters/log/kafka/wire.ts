/** The version of a message that is being read or written. Flexible versions have varint lengths and tagged fields. */
export interface Layout {
  version: number;
  flexible: boolean;
}

interface Input extends Layout {
  bytes: Buffer;
  at: number;
}

interface Output extends Layout {
  parts: Buffer[];
}

/** One type of Kafka's protocol. */
export interface Wire<Value> {
  read(input: Input): Value;
  write(output: Output, value: Value): void;
}

export type ValueOf<Type> = Type extends Wire<infer Value> ? Value : never;

function fixed<Value>(
  size: number,
  read: (bytes: Buffer, at: number) => Value,
  write: (bytes: Buffer, value: Value) => unknown,
): Wire<Value> {
  return {
    read: (input) => read(input.bytes, (input.at += size) - size),
    write(output, value) {
      const bytes = Buffer.allocUnsafe(size);
      write(bytes, value);
      output.parts.push(bytes);
    },
  };
}

function integer(size: number): Wire<number> {
  return fixed(
    size,
    (bytes, at) => bytes.readIntBE(at, size),
    (bytes, value) => bytes.writeIntBE(value, 0, size),
  );
}

export const int8 = integer(1);
export const int16 = integer(2);
export const int32 = integer(4);
export const int64 = fixed(
  8,
  (bytes, at) => bytes.readBigInt64BE(at),
  (bytes, value) => bytes.writeBigInt64BE(value),
);
export const uuid = fixed(
  16,
  (bytes, at) => bytes.toString('base64url', at, at + 16),
  (bytes, value) => bytes.fill(0).write(value, 'base64url'),
);

const unsignedVarint: Wire<number> = {
  read(input) {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte > 0x7f; shift += 7) {
      byte = input.bytes.readUInt8(input.at++);
      value |= (byte & 0x7f) << shift;
    }
    return value >>> 0;
  },
  write(output, value) {
    for (; value > 0x7f; value >>>= 7) output.parts.push(Buffer.of((value & 0x7f) | 0x80));
    output.parts.push(Buffer.of(value));
  },
};

/** -1 stands for null. */
function length(classic: Wire<number>): Wire<number> {
  return {
    read(input) {
      const value = input.flexible ? unsignedVarint.read(input) - 1 : classic.read(input);
      if (value > input.bytes.length - input.at) throw new RangeError('The answer is cut off.');
      return value;
    },
    write: (output, value) =>
      output.flexible ? unsignedVarint.write(output, value + 1) : classic.write(output, value),
  };
}

/** Null is read as empty. The bytes are not copied. */
function sized(size: Wire<number>): Wire<Buffer> {
  return {
    read(input) {
      const count = Math.max(0, size.read(input));
      return input.bytes.subarray(input.at, (input.at += count));
    },
    write(output, value) {
      size.write(output, value.length);
      output.parts.push(value);
    },
  };
}

const longLength = length(int32);
const shortBytes = sized(length(int16));
export const bytes = sized(longLength);
export const string: Wire<string> = {
  read: (input) => shortBytes.read(input).toString(),
  write: (output, value) => shortBytes.write(output, Buffer.from(value)),
};

/** Null is read as empty. */
export function array<Item>(item: Wire<Item>): Wire<Item[]> {
  return {
    read(input) {
      const items: Item[] = [];
      for (let left = longLength.read(input); left > 0; left--) items.push(item.read(input));
      return items;
    },
    write(output, items) {
      longLength.write(output, items.length);
      for (const each of items) item.write(output, each);
    },
  };
}

/** In a request, a null list asks for everything. */
export function orAll<Item>(list: Wire<Item[]>): Wire<Item[] | 'all'> {
  return {
    read: (input) => list.read(input),
    write: (output, value) => (value === 'all' ? longLength.write(output, -1) : list.write(output, value)),
  };
}

/** A field that earlier versions lack. */
export function since<Value>(version: number, type: Wire<Value>): Wire<Value | undefined> {
  return {
    read: (input) => (input.version >= version ? type.read(input) : undefined),
    write: (output, value) => output.version >= version && value !== undefined && type.write(output, value),
  };
}

/** Fields in the order given. Tagged fields are skipped, and none is sent. */
export function struct<Fields extends Record<string, Wire<unknown>>>(
  fields: Fields,
): Wire<{ [Name in keyof Fields]: ValueOf<Fields[Name]> }> {
  const entries = Object.entries(fields);
  return {
    read(input) {
      const value: Record<string, unknown> = {};
      for (const [name, type] of entries) value[name] = type.read(input);
      for (let tags = input.flexible ? unsignedVarint.read(input) : 0; tags > 0; tags--) {
        unsignedVarint.read(input);
        const size = unsignedVarint.read(input);
        input.at += size;
      }
      return value as { [Name in keyof Fields]: ValueOf<Fields[Name]> };
    },
    write(output, value) {
      for (const [name, type] of entries) type.write(output, value[name]);
      if (output.flexible) unsignedVarint.write(output, 0);
    },
  };
}

/** kafkajs writes and reads a header up to its tagged fields, which are left to us. */
const restOfHeader = struct({});

export function encode<Value>(type: Wire<Value>, layout: Layout, value: Value): Buffer {
  const output = { ...layout, parts: [] };
  restOfHeader.write(output, {});
  type.write(output, value);
  return Buffer.concat(output.parts);
}

export function decode<Value>(type: Wire<Value>, layout: Layout, bytes: Buffer): Value {
  const input = { ...layout, bytes, at: 0 };
  restOfHeader.read(input);
  return type.read(input);
}
