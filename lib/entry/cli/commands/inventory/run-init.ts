import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { readCodeTree } from '@/lib/adapters/files/read-code-tree';
import { MANIFEST_FILE } from '@/lib/adapters/files/read-manifest';
import { readSchemaFile } from '@/lib/adapters/schemas/read-schema-file';
import { Failure } from '@/lib/domain/failure';
import { draftManifest, type FoundSchema } from '@/lib/domain/inventory/draft-manifest';
import { findKafkaClues } from '@/lib/domain/inventory/find-kafka-clues';
import { findMentions, pathsToFind, suggestUses } from '@/lib/domain/inventory/find-mentions';
import { print, type OutputOptions } from '@/lib/entry/cli/output';
import { withWarnings } from './with-warnings';

export interface InitOptions extends OutputOptions {
  service?: string;
  team?: string;
  force?: boolean;
}

const SCHEMA_FILE = /\.(avsc|proto|schema\.json)$|(^|\/)schemas?\/.*\.json$/i;
const TEST_FILE = /(^|\/)(tests?|__tests__|fixtures)\/|[._-](test|spec)\.\w+$/i;

/** Where the usual build files give their project's name. */
const NAMED_IN: [file: string, name: RegExp][] = [
  ['package.json', /"name"\s*:\s*"(?:@[^/"]+\/)?([^"]+)"/],
  ['settings.gradle', /rootProject\.name\s*=\s*['"]([^'"]+)/],
  ['settings.gradle.kts', /rootProject\.name\s*=\s*"([^"]+)/],
  ['pom.xml', /^(?:.*?<\/parent>)?.*?<artifactId>([^<]+)/s],
  ['pyproject.toml', /^name\s*=\s*"([^"]+)/m],
  ['Cargo.toml', /^name\s*=\s*"([^"]+)/m],
  ['go.mod', /^module\s+(?:\S+?\/)*?([^/\s]+)(?:\/v\d+)?\s*$/m],
];
const OWNED_IN = ['CODEOWNERS', '.github/CODEOWNERS', '.gitlab/CODEOWNERS'].map((file): [string, RegExp] => [
  file,
  /^\*\s+@[^/\s]+\/(\S+)/m,
]);

export function runInit(folder: string, options: InitOptions): void {
  const tree = readCodeTree(folder);
  const path = join(folder, MANIFEST_FILE);
  if (existsSync(path) && !options.force)
    throw new Failure('conflict', `${path} is there already. To overwrite it, add --force.`);
  const firstMatch = (places: [string, RegExp][]): string | undefined =>
    places.flatMap(([file, pattern]) =>
      tree.paths.includes(file) ? (pattern.exec(readFileSync(join(folder, file), 'utf8'))?.[1] ?? []) : [],
    )[0];

  const warnings: string[] = [];
  const schemaFiles = tree.paths.filter((file) => SCHEMA_FILE.test(file) && !TEST_FILE.test(file));
  const fieldsOf = new Map<string, string[]>();
  for (const file of schemaFiles) {
    try {
      fieldsOf.set(file, pathsToFind([readSchemaFile(join(folder, file)).schema.model]));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      warnings.push(error.message);
    }
  }
  const notCode = [...schemaFiles, ...tree.paths.filter((file) => TEST_FILE.test(file))];
  const mentions = findMentions([...new Set([...fieldsOf.values()].flat())], tree.code(notCode), 0);
  const schemas = Array.from(fieldsOf, ([file, fields]): FoundSchema => {
    const own = new Set(fields);
    return { path: file, mentioned: suggestUses(mentions.filter(({ field }) => own.has(field))) };
  });

  const service = options.service ?? firstMatch(NAMED_IN) ?? basename(resolve(folder));
  const draft = draftManifest({
    service,
    team: options.team ?? firstMatch(OWNED_IN),
    clues: findKafkaClues(tree.code(notCode)),
    schemas,
  });
  writeFileSync(path, draft);
  print(options, { path, service, draft, warnings }, () =>
    withWarnings([draft, `Wrote ${path}. Check it, then run readership publish --version VERSION.`], warnings),
  );
}
