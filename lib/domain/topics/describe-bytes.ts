import { convert } from 'convert';

export function describeBytes(bytes: number): string {
  const { quantity, unit } = convert(bytes, 'bytes').to('best', 'imperial');
  return bytes === 0 ? '0 B' : `${Number(quantity.toFixed(1))} ${unit}`;
}
