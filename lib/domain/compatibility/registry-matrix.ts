import type { Schema } from '@/lib/domain/formats/format';
import { registryAccepts } from './answers';

/** The registry's answer for every pair, indexed `[reader][writer]`. */
export function registryMatrix(schemas: readonly Schema[]): boolean[][] {
  return schemas.map((reader) => schemas.map((writer) => registryAccepts({ reader, writer })));
}
