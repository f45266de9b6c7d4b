import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { FORMAT_NAMES, type FormatName } from '@/lib/domain/formats/format';

const MAX_ENTRIES = 2000;
const MAX_USES = 5000;

export const nameSchema = z
  .string()
  .trim()
  .min(1, "this can't be empty.")
  .max(500, 'a name has at most 500 characters.')
  .regex(/^\P{Cc}*$/u, "a name can't hold a control character.");

export const usesSchema = z.array(z.string().trim().min(1, "a field path can't be empty.").max(2000)).max(MAX_USES);

/** One name for every environment, or a name for each, where `default` stands for those left out. */
function perEnvironment(name: z.ZodString): z.ZodType<Named, Named> {
  return z.union([name, z.record(z.string(), name)], 'expected a name, or a name for each environment.');
}
export type Named = string | Record<string, string>;

export function nameIn(named: Named | undefined, environment: string, key: string): string | undefined {
  if (typeof named !== 'object') return named;
  const name = Object.hasOwn(named, environment) ? named[environment] : named.default;
  if (name !== undefined) return name;
  throw new Failure('bad-input', `${key} has no name for the environment "${environment}". Add one, or a default.`);
}

const named = perEnvironment(nameSchema);
const groupNamed = perEnvironment(
  nameSchema.regex(/[^*?]/, 'this pattern would claim every group, and hide their readers.'),
);
const versionNumber = z.int().positive();
const version = z.union([versionNumber, z.literal('latest')], 'expected a version number, or latest.');

/** How one side of a record is read or written. `S` is how a schema of its own is given. */
export interface Side<S> {
  subject?: Named | undefined;
  schema?: S | undefined;
  version?: number | 'latest' | undefined;
  message?: string | undefined;
  uses?: string[] | undefined;
  replaysFrom?: number | undefined;
}

/** An item of `reads` or `writes`. */
export interface Entry<S> extends Side<S> {
  topic?: Named | undefined;
  key?: Side<S> | undefined;
  group?: Named | undefined;
  queue?: Named | undefined;
  replays?: boolean | undefined;
  deadLetter?: Named | undefined;
  forwardsTo?: Named | Named[] | undefined;
}

export interface Manifest<S> {
  service: string;
  team?: string | undefined;
  reads?: Entry<S>[] | undefined;
  writes?: Entry<S>[] | undefined;
}

function checkEntry(entry: Entry<unknown>, context: z.RefinementCtx): void {
  const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
  if (entry.topic === undefined && entry.subject === undefined) refuse('give a topic, or a subject.');
  if (entry.group !== undefined && entry.queue !== undefined) refuse('give a group or a queue, not both.', 'queue');
  if (entry.key && entry.topic === undefined && entry.key.subject === undefined)
    refuse("give the key's subject, or a topic.", 'key');
  for (const [side, ...path] of [[entry], [entry.key, 'key']] as const) {
    const given = [side?.schema, side?.version].filter((each) => each !== undefined).length;
    if (given === 2) refuse('give a schema or a version, not both.', ...path, 'version');
    if (given === 0 && side?.message !== undefined)
      refuse('a message needs a schema or a version.', ...path, 'message');
  }
}

function manifestSchemaWith<S>(schema: z.ZodType<S, S>): z.ZodType<Manifest<S>, Manifest<S>> {
  const written = z.strictObject({
    subject: named.optional().describe('By default the topic\'s name with "-value", or "-key" under key.'),
    schema: schema.optional(),
    version: version.optional().describe('A registered version, in place of a schema file.'),
    message: nameSchema.optional().describe("The Protobuf message that records hold. The file's first by default."),
  });
  const read = written.extend({
    uses: usesSchema.optional().describe('The field paths that the code looks at.'),
    replaysFrom: versionNumber.optional().describe('It reads an archive that holds every version from this one on.'),
  });
  const topic = named.optional().describe('A name, or a pattern with * and ?.');
  const reads = read.extend({
    topic,
    key: read.optional().describe("How it reads the records' keys."),
    group: groupNamed.optional().describe('Its consumer group: a name, or a pattern.'),
    queue: groupNamed.optional().describe('Its RabbitMQ queue, in place of a group.'),
    replays: z.boolean().optional().describe('It may read every retained record again.'),
    deadLetter: named.optional().describe("The topic to which it sends records that it can't handle."),
    forwardsTo: z
      .union([named, z.array(named).min(1).max(100)])
      .optional()
      .describe('Where it passes every field on to.'),
  });
  const writes = written.extend({ topic, key: written.optional().describe("How it writes the records' keys.") });
  return z.strictObject({
    service: nameSchema,
    team: nameSchema.optional(),
    reads: z.array(reads.superRefine(checkEntry)).max(MAX_ENTRIES).optional(),
    writes: z.array(writes.superRefine(checkEntry)).max(MAX_ENTRIES).optional(),
  });
}

/** `readership.service.yaml`, in which a schema is a path. */
export const manifestFileSchema = manifestSchemaWith(
  z.string().min(1).describe('A schema file, relative to this file.'),
);

const sentSchema = z.strictObject({
  format: z.enum(FORMAT_NAMES),
  schema: z.string(),
  references: z.array(z.strictObject({ name: z.string(), schema: z.string() })).optional(),
});
export type SentSchema = z.infer<typeof sentSchema>;

/** A manifest as the API takes it, with each schema's text in place of its path. */
export const manifestRequestSchema = manifestSchemaWith(sentSchema);
export type ManifestRequest = Manifest<SentSchema>;

export interface StoredSchema {
  /** Of its text. */
  hash: string;
  format: FormatName;
  fingerprint: string;
  /** The full name of its root type; empty where that has none. */
  typeName: string;
}
export type PublishedManifest = Manifest<StoredSchema>;

/** The same manifest with each schema given another way. `keys` lead to the entry that holds it. */
export function mapSchemas<A, B>(
  manifest: Manifest<A>,
  convert: (schema: A, side: Side<A>, keys: (string | number)[]) => B,
): Manifest<B> {
  const mapSide = (side: Side<A>, keys: (string | number)[]): Side<B> => ({
    ...side,
    schema: side.schema === undefined ? undefined : convert(side.schema, side, keys),
  });
  const mapEntries = (list: 'reads' | 'writes'): Entry<B>[] =>
    (manifest[list] ?? []).map((entry, index) => ({
      ...entry,
      schema: mapSide(entry, [list, index]).schema,
      key: entry.key && mapSide(entry.key, [list, index, 'key']),
    }));
  return { service: manifest.service, team: manifest.team, reads: mapEntries('reads'), writes: mapEntries('writes') };
}
