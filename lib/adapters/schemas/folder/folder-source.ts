import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readYamlFile } from '@/lib/adapters/files/read-yaml-file';
import { MODES } from '@/lib/domain/compatibility/modes';
import { Failure, messageOf } from '@/lib/domain/failure';
import { findFormatOfFile } from '@/lib/domain/formats/formats';
import type { ListedVersion, Listing, SchemaSource } from '../schema-source';

const mode = z.string().toUpperCase().pipe(z.enum(MODES));

const settingsFile = z.strictObject({
  compatibility: mode.default('BACKWARD'),
  subjects: z.record(z.string(), z.strictObject({ compatibility: mode })).default({}),
});

const metaFile = z.strictObject({
  id: z.int32().min(0).optional(),
  guid: z.guid().toLowerCase().optional(),
  deleted: z.boolean().default(false),
  references: z.array(z.strictObject({ name: z.string(), subject: z.string(), version: z.int32().min(1) })).default([]),
  metadata: z.looseObject({}).optional(),
});

function readOptional<Shape extends z.ZodType>(path: string, shape: Shape): z.output<Shape> {
  return existsSync(path) ? readYamlFile(path, shape) : shape.parse({});
}

/** A folder for each subject, with a file for each version. */
export function folderSource(folder: string): SchemaSource {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure('unreachable', `The schema folder ${folder} does not exist.`);
  }
  const settings = readOptional(join(folder, 'registry.yaml'), settingsFile);
  const ownModes = new Map(Object.entries(settings.subjects));
  const source: SchemaSource = {
    listSubject: async (subject, known) => (await source.list(known)).subjects.get(subject) ?? [],
    list(known) {
      const listing: Listing = { subjects: new Map([...known.keys()].map((name) => [name, []])), failures: new Map() };
      for (const entry of readdirSync(folder).filter((name) => !name.startsWith('.'))) {
        let subject = entry;
        try {
          if (!statSync(join(folder, entry)).isDirectory()) continue;
          subject = decodeURIComponent(entry);
          listing.subjects.set(subject, readVersions(join(folder, entry)));
        } catch (error) {
          listing.subjects.delete(subject);
          const problem =
            error instanceof URIError ? 'In the name of its folder, write "%" as "%25".' : messageOf(error);
          listing.failures.set(subject, problem);
        }
      }
      return Promise.resolve(listing);
    },
    globalMode: () => Promise.resolve(settings.compatibility),
    ownMode: (subject) => Promise.resolve(ownModes.get(subject)?.compatibility),
    modesPerSync: Infinity,
  };
  return source;
}

function readVersions(folder: string): ListedVersion[] {
  const versions = new Map<number, ListedVersion>();
  for (const file of readdirSync(folder).filter((name) => !name.startsWith('.'))) {
    const format = findFormatOfFile(file);
    if (format === undefined) continue;
    const path = join(folder, file);
    const stem = /^(\d{1,9})\.\w+$/.exec(file)?.[1];
    if (stem === undefined)
      throw new Failure('bad-input', `${path}: name a schema file by its version, such as 1.avsc.`);
    const version = Number(stem);
    if (versions.has(version)) throw new Failure('bad-input', `${path}: another file is version ${version} too.`);
    const { id, guid, deleted, references, metadata } = readOptional(join(folder, `${stem}.meta.yaml`), metaFile);
    const schema = new TextDecoder().decode(readFileSync(path));
    const body = { schemaId: id ?? null, guid: guid ?? null, format, schema, references, metadata: metadata ?? null };
    versions.set(version, { version, deleted, body });
  }
  return [...versions.values()];
}
