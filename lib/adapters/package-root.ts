import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file that ships in the package, whether this code runs from source or from the bundle. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('readership/package.json')), ...parts);
}
