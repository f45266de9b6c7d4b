import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { readCodeTree } from '@/lib/adapters/files/read-code-tree';
import { MANIFEST_FILE } from '@/lib/adapters/files/read-manifest';
import { readYamlFile } from '@/lib/adapters/files/read-yaml-file';
import { readSchemaFile } from '@/lib/adapters/schemas/read-schema-file';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import { findMentions, pathsToFind, suggestUses, type MentionedField } from '@/lib/domain/inventory/find-mentions';
import { manifestFileSchema, nameIn } from '@/lib/domain/inventory/manifest';
import { pathsOverlap } from '@/lib/domain/schema/field-path';
import { connect, type RemoteOptions } from '@/lib/entry/cli/connect';
import { paint, print } from '@/lib/entry/cli/output';
import { withWarnings } from './with-warnings';

export interface ScanOptions extends RemoteOptions {
  subject?: string;
  schema?: string;
  manifest?: string;
  field?: string[];
}

/** A subject or a schema file, and its fields. */
interface Target {
  name: string;
  paths: string[];
  file?: string;
  /** What the manifest says that the code uses. */
  declared?: string[] | undefined;
}

const MENTIONS_SHOWN = 5;

export async function runScan(folder: string, options: ScanOptions): Promise<void> {
  const tree = readCodeTree(folder);
  const targets = await targetsOf(folder, options);
  const known = targets.flatMap(({ paths }) => paths);
  const missing = options.field?.find((field) => !known.includes(field));
  if (missing !== undefined)
    throw new Failure('not-found', `There is no field "${missing}".${didYouMean(missing, known)}`);

  const schemaFiles = targets.flatMap(({ file }) =>
    file === undefined ? [] : relative(folder, file).replaceAll(sep, '/'),
  );
  const limit = options.field || options.json ? Infinity : MENTIONS_SHOWN;
  const found = findMentions([...new Set(options.field ?? known)], tree.code(schemaFiles), limit);
  const scans = targets.map(({ name, paths, declared }) => {
    const own = new Set(paths);
    const fields = found.filter(({ field }) => own.has(field));
    const uses = suggestUses(fields);
    return {
      name,
      fields,
      uses,
      undeclared: uses.filter((path) => declared?.every((each) => !pathsOverlap(each, path))),
    };
  });

  const lines = scans.flatMap(({ name, fields, uses }) => [
    paint('bold', name),
    ...fields.filter(({ count }) => count > 0 || options.field).flatMap(describeField),
    ...(options.field ? [] : ['', `  uses: [${uses.join(', ')}]`]),
    '',
  ]);
  const warnings = [
    ...scans.flatMap(({ name, undeclared }) =>
      undeclared.length > 0 ? `The manifest's uses for ${name} leaves out ${undeclared.join(', ')}.` : [],
    ),
    ...tree.tooLarge.map((file) => `${file} is too large to read.`),
  ];
  const caveat = 'This matches words, so it misses code that passes a whole record on, or builds a name as it runs.';
  print(options, { scans, warnings }, () => withWarnings([...lines, paint('dim', caveat)], warnings));
}

function describeField({ field, count, mentions }: MentionedField): string[] {
  return [
    `  ${field} ${paint('dim', `(${count} ${count === 1 ? 'line' : 'lines'})`)}`,
    ...mentions.map(({ file, line, excerpt }) => `    ${paint('cyan', `${file}:${line}`)}  ${excerpt}`),
    ...(count > mentions.length ? [`    …and ${count - mentions.length} more`] : []),
  ];
}

async function targetsOf(folder: string, options: ScanOptions): Promise<Target[]> {
  const ofFile = (file: string, root?: string): Target => ({
    name: relative('.', file),
    file,
    paths: pathsToFind([readSchemaFile(file, { root }).schema.model]),
  });
  const ofSubject = async (subjectIn: (env: string) => string): Promise<Target> => {
    const { call, env } = await connect(options);
    const name = subjectIn(env);
    return {
      name,
      paths: (await call('GET /api/environments/{env}/subjects/{subject}/paths', { env, subject: name })).paths,
    };
  };
  const { schema, subject } = options;
  if (schema !== undefined) return [ofFile(schema)];
  if (subject !== undefined) return [await ofSubject(() => subject)];

  const path = options.manifest ?? [join(folder, MANIFEST_FILE), MANIFEST_FILE].find(existsSync);
  const reads = path === undefined ? [] : (readYamlFile(path, manifestFileSchema).reads ?? []);
  if (path === undefined || reads.length === 0)
    throw new Failure('bad-input', 'Say whose fields to look for: --subject, --schema, or a manifest that has reads.');
  const targets: Target[] = [];
  for (const [index, read] of reads.entries()) {
    const target =
      read.schema === undefined
        ? await ofSubject(
            (env) =>
              nameIn(read.subject, env, `reads[${index}].subject`) ??
              `${nameIn(read.topic, env, `reads[${index}].topic`)}-value`,
          )
        : ofFile(resolve(dirname(path), read.schema), read.message);
    targets.push({ ...target, declared: read.uses });
  }
  return targets;
}
