import { readFileSync, readdirSync } from 'node:fs';

export const DIALECTS = ['sqlite', 'postgresql'] as const;
export type Dialect = (typeof DIALECTS)[number];

/** The models of every area, which name no database. */
export function readModels(): string {
  const files = readdirSync('prisma/schema').sort();
  return files.map((file) => readFileSync(`prisma/schema/${file}`, 'utf8')).join('\n');
}

export function datamodel(dialect: Dialect, models: string): string {
  return `datasource db {\n  provider = "${dialect}"\n}\n\n${models}`;
}
