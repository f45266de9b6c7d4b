import { NO_ATTRIBUTES, type ScalarType } from '@/lib/domain/schema/model';

export const WIRE = { varint: 0, fixed64: 1, length: 2, group: 3, endGroup: 4, fixed32: 5 } as const;
export type WireType = (typeof WIRE)[keyof typeof WIRE];

/** A scalar of the schema model, with how it is written. */
export interface Scalar extends ScalarType {
  readonly name: ScalarName;
  readonly wire: WireType;
  readonly isMapKey: boolean;
}

type ScalarName =
  `${'int' | 'uint' | 'sint' | 'fixed' | 'sfixed'}${32 | 64}` | 'float' | 'double' | 'bool' | 'string' | 'bytes';

function scalar(name: ScalarName, family: Scalar['family'], wire: WireType, traits?: Partial<Scalar>): Scalar {
  const isMapKey = family !== 'float' && family !== 'bytes';
  return { kind: 'scalar', name, family, wire, isMapKey, attributes: NO_ATTRIBUTES, ...traits };
}

const integers = ([32, 64] as const).flatMap((bits) => [
  scalar(`int${bits}`, 'integer', WIRE.varint, { bits, encoding: 'varint' }),
  scalar(`uint${bits}`, 'integer', WIRE.varint, { bits, encoding: 'varint', unsigned: true }),
  scalar(`sint${bits}`, 'integer', WIRE.varint, { bits, encoding: 'zigzag' }),
  scalar(`fixed${bits}`, 'integer', WIRE[`fixed${bits}`], { bits, encoding: 'fixed', unsigned: true }),
  scalar(`sfixed${bits}`, 'integer', WIRE[`fixed${bits}`], { bits, encoding: 'fixed' }),
]);

export const SCALARS: ReadonlyMap<string, Scalar> = new Map(
  [
    ...integers,
    scalar('float', 'float', WIRE.fixed32, { bits: 32 }),
    scalar('double', 'float', WIRE.fixed64, { bits: 64 }),
    scalar('bool', 'boolean', WIRE.varint),
    scalar('string', 'string', WIRE.length),
    scalar('bytes', 'bytes', WIRE.length),
  ].map((type) => [type.name, type]),
);

export function integerRange({ bits = 32, unsigned }: Scalar): [min: bigint, max: bigint] {
  const count = 2n ** BigInt(bits);
  return unsigned ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n];
}
