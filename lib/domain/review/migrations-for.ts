import type { SchemaDiffData } from '@/lib/domain/diff/build-schema-diff';
import type { MigrationKind } from '@/lib/domain/verdict/migration';

export interface Migration {
  /** In the earlier schema. */
  path: string;
  kind: MigrationKind;
  replacement?: string | undefined;
}

const RESCALING_RULES = ['meaning/unit-changed', 'meaning/decimal-scale-changed', 'meaning/time-type-changed'];

/** The fields whose change has a plan that gets there step by step. */
export function migrationsFor({ rows, findings }: SchemaDiffData): Migration[] {
  const rescaled = new Set(findings.filter(({ rule }) => RESCALING_RULES.includes(rule)).map(({ path }) => path));
  return rows.flatMap(({ path, formerPath = path, before, after }): Migration[] => {
    if (!before) return [];
    if (!after) return [{ path: formerPath, kind: 'removal' }];
    const replacement = formerPath === path ? undefined : path;
    if (rescaled.has(path)) return [{ path: formerPath, kind: 'unit-change', replacement }];
    return replacement === undefined ? [] : [{ path: formerPath, kind: 'rename', replacement }];
  });
}
