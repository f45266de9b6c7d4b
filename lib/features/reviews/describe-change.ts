import type { Db } from '@/lib/adapters/db/db';
import { buildSchemaDiff, type SchemaDiffData } from '@/lib/domain/diff/build-schema-diff';
import type { Schema } from '@/lib/domain/formats/format';
import { formats } from '@/lib/domain/formats/formats';
import type { Finding } from '@/lib/domain/meaning/finding';
import { headlineOf } from '@/lib/domain/review/headline';
import { migrationsFor, type Migration } from '@/lib/domain/review/migrations-for';
import { rewrittenDocs, type RewrittenDoc } from '@/lib/domain/review/rewritten-docs';
import type { Ruling } from '@/lib/domain/verdict/ruling';
import { loadSchema } from '@/lib/features/schemas/schema-store';
import type { KeptProposal } from './rule-again';

interface ChangeView {
  /** Null for a first version, and for what is no schema. */
  diff: SchemaDiffData | null;
  /** A first version's text. */
  text: string | null;
  rewrittenDocs: RewrittenDoc[];
  migrations: Migration[];
}

export type RulingView = Pick<Ruling, 'verdict' | 'reasons' | 'warnings' | 'readers' | 'evidenceAt'>;

/** What a kept proposal changes, as its page shows it. */
export async function describeChange(
  db: Db,
  { textHash, baseHash, version }: KeptProposal,
  base: { version: number | null | undefined; schema?: Schema | undefined },
  findings: readonly Finding[],
): Promise<ChangeView> {
  const after = textHash === null ? undefined : await loadSchema(db, textHash);
  const before = base.schema ?? (baseHash === null ? undefined : await loadSchema(db, baseHash));
  if (!after || !before)
    return { diff: null, text: after ? printSchema(after) : null, rewrittenDocs: [], migrations: [] };
  const names = {
    before: base.version ? `v${base.version}` : 'base',
    after: version === null ? 'proposed' : `v${version}`,
  };
  const diff = buildSchemaDiff({ before, after, names, findings });
  return { diff, text: null, rewrittenDocs: rewrittenDocs(diff.changes, findings), migrations: migrationsFor(diff) };
}

export function printSchema(schema: Schema): string {
  return formats[schema.format].print(schema);
}

export function describeRuling({
  verdict,
  reasons,
  warnings,
  readers,
  evidenceAt,
}: RulingView): RulingView & { headline: string } {
  return { verdict, headline: headlineOf({ verdict, reasons, readers }), reasons, warnings, readers, evidenceAt };
}
