import type { Change } from '@/lib/domain/diff/change';
import type { Finding } from '@/lib/domain/meaning/finding';

export type RewrittenDoc = Pick<Change, 'id' | 'path' | 'before' | 'after'>;

/** Docs that now read differently and raised no finding. No rule understands all prose, so a person should see them. */
export function rewrittenDocs(changes: readonly Change[], findings: readonly Finding[]): RewrittenDoc[] {
  const flagged = new Set(findings.flatMap(({ paths }) => paths));
  return changes
    .filter(({ kind, path, before, after }) => kind === 'doc' && before !== '' && after !== '' && !flagged.has(path))
    .map(({ id, path, before, after }) => ({ id, path, before, after }));
}
