import type { Pair, Schema } from '@/lib/domain/formats/format';
import { isReadable, registryAccepts } from './answers';
import type { Cell } from './matrix-cells';

/** The registry's answer for every pair, indexed `[reader][writer]`. */
export function registryMatrix(schemas: readonly Schema[]): boolean[][] {
  return schemas.map((reader) => schemas.map((writer) => registryAccepts({ reader, writer })));
}

/** Both the registry's answer and a real reader's. */
export function cellOf({ reader, writer }: Partial<Pair>): Cell {
  if (!reader || !writer) return 'u';
  const pair = { reader, writer };
  if (registryAccepts(pair)) return isReadable(pair) ? 'y' : 'b';
  return isReadable(pair) ? 'h' : 'n';
}
