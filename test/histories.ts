import { readdirSync, readFileSync } from 'node:fs';
import type { FormatName, Source } from '@/lib/domain/formats/format';
import { corpusPath } from './corpus';

interface Manifest {
  format: FormatName;
  versions: { file: string; references?: { name: string; file: string }[] }[];
}

export interface History {
  name: string;
  format: FormatName;
  /** Oldest first. */
  versions: Source[];
  /** The registry's answers: a string for each reader, with `1` or `0` for each writer. */
  matrix: string[];
}

/** The corpus's real histories in one format. */
export function readHistories(format: FormatName): History[] {
  const folders = readdirSync(corpusPath('histories'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name }) => {
    const read = (file: string): string => readFileSync(corpusPath('histories', name, file), 'utf8');
    const manifest = JSON.parse(read('manifest.json')) as Manifest;
    if (manifest.format !== format) return [];
    const versions = manifest.versions.map(({ file, references = [] }) => ({
      schema: read(file),
      references: references.map((reference) => ({ name: reference.name, schema: read(reference.file) })),
    }));
    return { name, format, versions, matrix: (JSON.parse(read('verdicts.json')) as Pick<History, 'matrix'>).matrix };
  });
}
