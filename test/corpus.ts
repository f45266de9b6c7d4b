import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** A path in the reference corpus, which is kept outside the repository. */
export function corpusPath(...parts: string[]): string {
  return resolve(process.env.READERSHIP_CORPUS ?? resolve(import.meta.dirname, '../../shared/corpus'), ...parts);
}

export function readCorpusLines<Row>(file: string): Row[] {
  const lines = readFileSync(corpusPath(file), 'utf8').split('\n');
  return lines.filter((line) => line !== '').map((line) => JSON.parse(line) as Row);
}
