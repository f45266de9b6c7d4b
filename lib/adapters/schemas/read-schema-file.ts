import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { Format, FormatName, Schema, Source } from '@/lib/domain/formats/format';
import { findFormatOfFile, formatOfFile, formats } from '@/lib/domain/formats/formats';
import { shortName } from '@/lib/domain/schema/describe-type';
import { MAX_SCHEMA_BYTES } from '@/lib/domain/schema/limits';
import { SchemaError } from '@/lib/domain/schema/schema-error';

export interface SchemaFile {
  format: FormatName;
  source: Source;
  schema: Schema;
}

export interface SchemaFileOptions {
  /** In place of the one that the extension stands for. */
  format?: FormatName | undefined;
  /** More folders to look for references in, before those above the file. */
  include?: readonly string[] | undefined;
  /** The message that records hold, where a file defines several. */
  root?: string | undefined;
}

/**
 * Reads and parses a schema file, with the imports and named types that it needs from the files around it. Every
 * problem is a `Failure` that names the file.
 */
export function readSchemaFile(path: string, options: SchemaFileOptions = {}): SchemaFile {
  const format = formats[options.format ?? formatOfFile(path)];
  const source = gather(path, { format, include: options.include ?? [], open: new Set() });
  return { format: format.name, source, schema: naming(path, () => format.parse(source, { root: options.root })) };
}

interface Search {
  format: Format;
  include: readonly string[];
  /** The files being read further up, which a cycle must not enter again. */
  open: ReadonlySet<string>;
}

/** A reference that isn't found is left out: another may define it, and if not, the parser names it. */
function gather(path: string, search: Search): Source {
  const references = new Map<string, string>();
  const begun = new Set<string>();
  const open = new Set([...search.open, resolve(path)]);

  function read(file: string): string {
    const text = readText(file);
    for (const name of naming(file, () => search.format.neededReferences(text))) {
      if (begun.has(name)) continue;
      begun.add(name);
      const folders = [dirname(file), ...search.include];
      const found = findByFileName(name, folders, search.format) ?? findByContent(name, folders, { ...search, open });
      if (found !== undefined) references.set(name, read(found));
    }
    return text;
  }

  const schema = read(path);
  return { schema, references: Array.from(references, ([name, text]) => ({ name, schema: text })) };
}

/** An import's path may start at any folder above the file. Only schema files are opened, whatever an import says. */
function findByFileName(name: string, folders: readonly string[], format: Format): string | undefined {
  const { extension } = format;
  const isPath = findFormatOfFile(name) === format.name || name.includes('/');
  const stem = findFormatOfFile(name) === format.name ? name : name + extension;
  const nested = isPath ? stem : name.replaceAll('.', '/') + extension;
  const lastName = isPath ? basename(stem) : shortName(name) + extension;
  return [
    ...folders.map((folder) => join(folder, stem)),
    ...[...folders, ...folders.slice(0, 1).flatMap(foldersAbove)].map((folder) => join(folder, nested)),
    ...folders.map((folder) => join(folder, lastName)),
  ].find(isFile);
}

/** A named type's file may be called anything. */
function findByContent(name: string, folders: readonly string[], search: Search): string | undefined {
  const { format, open } = search;
  if (findFormatOfFile(name) || name.includes('/')) return undefined;
  const mention = new RegExp(`"name"\\s*:\\s*"([\\w.]+\\.)?${shortName(name).replaceAll(/\W/g, '.')}"`);
  const definers = [...new Set(folders.map((folder) => resolve(folder)))]
    .flatMap((folder) => readdirSync(folder).map((entry) => join(folder, entry)))
    .filter((file) => findFormatOfFile(file) === format.name && !open.has(file) && isFile(file))
    .filter((file) => {
      try {
        if (!mention.test(readText(file))) return false;
        const { root } = format.parse(gather(file, search)).model;
        const defined = root.kind === 'union' ? root.branches : [root];
        return defined.some((type) => 'aliases' in type && type.name === name);
      } catch {
        // A broken file nearby is no concern of this one.
        return false;
      }
    });
  if (new Set(definers.map(readText)).size > 1) {
    const advice = `Name the one to use ${name}${format.extension}.`;
    throw new Failure('bad-input', `Several files define ${name}: ${definers.join(', ')}. ${advice}`);
  }
  return definers[0];
}

function foldersAbove(folder: string): string[] {
  const parent = resolve(folder, '..');
  return parent === resolve(folder) ? [] : [parent, ...foldersAbove(parent)];
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const READ_PROBLEMS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

function readText(path: string): string {
  try {
    if (statSync(path).size <= MAX_SCHEMA_BYTES) return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? String(error.code) : '';
    throw new Failure('bad-input', `Can't read ${path}: ${READ_PROBLEMS[code] ?? messageOf(error)}.`, { cause: error });
  }
  throw new Failure(
    'too-large',
    `${path} is larger than ${MAX_SCHEMA_BYTES / 1024 / 1024} MB, the limit for a schema.`,
  );
}

function naming<Result>(path: string, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    if (error instanceof SchemaError) throw new Failure('bad-input', `${path}: ${error.message}`, { cause: error });
    throw error;
  }
}
