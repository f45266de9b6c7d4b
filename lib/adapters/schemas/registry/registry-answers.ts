import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { FORMAT_NAMES } from '@/lib/domain/formats/format';
import type { VersionBody } from '../schema-source';
import type { RegistryAnswer, RegistryClient } from './registry-client';

const PAGE_SIZE = 1000;

export const versionRow = z.object({
  subject: z.string(),
  version: z.int32(),
  id: z.int32(),
  guid: z.string().nullish(),
  deleted: z.boolean().nullish(),
  schema: z.string(),
  schemaType: z.enum(FORMAT_NAMES).nullish(),
  references: z.array(z.object({ name: z.string(), subject: z.string(), version: z.int32() })).nullish(),
  metadata: z.looseObject({}).nullish(),
});

export type VersionRow = z.output<typeof versionRow>;

export function bodyOf(row: VersionRow): VersionBody {
  return {
    schemaId: row.id,
    guid: row.guid?.toLowerCase() ?? null,
    format: row.schemaType ?? 'AVRO',
    schema: row.schema,
    references: row.references ?? [],
    metadata: row.metadata ?? null,
  };
}

export function subjectPath(subject: string): string {
  return `/subjects/${encodeURIComponent(subject)}`;
}

export function unexpected(client: RegistryClient, path: string, { status, body }: RegistryAnswer): Failure {
  const said = z.object({ message: z.string() }).safeParse(body).data?.message.slice(0, 300);
  const answer =
    status === 200 ? 'something that is not what a schema registry sends' : `${status}${said ? `: ${said}` : ''}`;
  return new Failure('bad-input', `The registry at ${client.address} answered GET ${path} with ${answer}`);
}

/** The answer in the given shape, or nothing for a 404. */
export async function find<Shape extends z.ZodType>(
  client: RegistryClient,
  path: string,
  shape: Shape,
): Promise<z.output<Shape> | undefined> {
  const answer = await client.get(path);
  if (answer.status === 404) return undefined;
  const parsed = shape.safeParse(answer.body);
  if (answer.status === 200 && parsed.success) return parsed.data;
  throw unexpected(client, path, answer);
}

export interface Pages<Row> {
  rows: Map<string, Row>;
  /** The list stops at a full page, and the registry won't give the next. */
  cut: boolean;
}

/**
 * Reads a list until a page brings nothing new. A short page isn't the end, since a registry may cap pages below what
 * we ask for; and some ignore paging, giving the same page for ever.
 */
export async function readPages<Row>(
  client: RegistryClient,
  path: string,
  rowsOf: (answer: RegistryAnswer) => Row[],
  keyOf: (row: Row) => string,
): Promise<Pages<Row>> {
  const rows = new Map<string, Row>();
  for (let offset = 0; ;) {
    const page = rowsOf(await client.get(`${path}&offset=${offset}&limit=${PAGE_SIZE}`));
    const before = rows.size;
    for (const row of page) rows.set(keyOf(row), row);
    if (page.length > PAGE_SIZE || rows.size === before) return { rows, cut: page.length === PAGE_SIZE };
    offset += page.length;
  }
}
