import type { Db } from '@/lib/adapters/db/db';
import type { Schema } from '@/lib/domain/formats/format';
import type { Binding } from '@/lib/domain/inventory/binding';
import { resolvesIn } from '@/lib/domain/inventory/check-uses';
import type { DeclaredSchema } from '@/lib/domain/inventory/readership';
import type { SchemaModel } from '@/lib/domain/schema/model';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { loadSchemas } from '@/lib/features/schemas/schema-store';

/** Schemas that came with a request and are not stored, by `shelfKey`. */
export type SentSchemas = ReadonlyMap<string, Schema>;

export function shelfKey(hash: string, root: string | undefined): string {
  return `${hash} ${root ?? ''}`;
}

/** The schemas that one request needs: those that it sent, stored ones, and subjects' versions. */
export class SchemaShelf {
  private readonly versions = new Map<string, { version: number; textHash: string }[]>();

  constructor(
    private readonly db: Db,
    private readonly env: string,
    private readonly sent: SentSchemas = new Map(),
  ) {}

  /** What a binding reads or writes this subject with. */
  async declaredBy({ schema, version, message }: Binding, subject: string): Promise<DeclaredSchema> {
    if (version === 'latest') return { kind: 'latest', root: message };
    if (!schema && version === undefined) return { kind: 'none' };
    const hash = schema?.hash ?? (await this.versionsOf(subject)).find((each) => each.version === version)?.textHash;
    if (hash === undefined) return { kind: 'unknown', why: `${subject} has no version ${version}` };
    const parsed = await this.parse(hash, message);
    if (parsed instanceof SchemaError) return { kind: 'unknown', why: `its schema doesn't parse: ${parsed.message}` };
    return { kind: 'fixed', schema: parsed, version };
  }

  /** The subject's versions that parse, newest first, soft-deleted ones included. */
  async *modelsOf(subject: string, root?: string): AsyncGenerator<SchemaModel> {
    for (const { textHash } of await this.versionsOf(subject)) {
      const parsed = await this.parse(textHash, root);
      if (!(parsed instanceof SchemaError)) yield parsed.model;
    }
  }

  async allModelsOf(subjects: readonly string[], root?: string): Promise<SchemaModel[]> {
    const models: SchemaModel[] = [];
    for (const subject of subjects) for await (const model of this.modelsOf(subject, root)) models.push(model);
    return models;
  }

  /** Those of the paths that some version of the subject has. */
  async pathsIn(subject: string, paths: readonly string[], root?: string): Promise<string[]> {
    const missing = new Set(paths);
    for await (const model of this.modelsOf(subject, root)) {
      for (const path of missing) if (resolvesIn([model], path)) missing.delete(path);
      if (missing.size === 0) break;
    }
    return paths.filter((path) => !missing.has(path));
  }

  private async versionsOf(subject: string): Promise<{ version: number; textHash: string }[]> {
    const versions =
      this.versions.get(subject) ??
      (await this.db.schemaVersion.findMany({
        where: { subject: { env: this.env, name: subject } },
        select: { version: true, textHash: true },
        orderBy: { version: 'desc' },
      }));
    this.versions.set(subject, versions);
    return versions;
  }

  private async parse(hash: string, root: string | undefined): Promise<Schema | SchemaError> {
    const parsed = this.sent.get(shelfKey(hash, root)) ?? (await loadSchemas(this.db, [hash], root)).get(hash);
    return parsed ?? new SchemaError('The store lacks its text');
  }
}
