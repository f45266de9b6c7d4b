import { resolve } from 'node:path';
import type { StoreLocation } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';
import type { OutputOptions } from '@/lib/entry/cli/output';

export interface StoreOptions extends OutputOptions {
  data: string;
}

export function storeLocation({ data }: StoreOptions): StoreLocation {
  const url = process.env.DATABASE_URL;
  if (!url) return { kind: 'sqlite', folder: resolve(data) };
  if (/^postgres(ql)?:\/\//.test(url)) return { kind: 'postgresql', url };
  throw new Failure('bad-input', 'DATABASE_URL must begin with postgresql://. Unset it to use the embedded database.');
}
