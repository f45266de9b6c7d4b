import { readFileSync } from 'node:fs';
import { bindMigrationAwareSqlAdapterFactory, type SqlDriverAdapter } from '@prisma/driver-adapter-utils';
import type { SchemaEngine } from '@prisma/schema-engine-wasm';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import { datamodel, type Dialect } from './datamodel';

/** The models as the newest migration leaves them. */
export const MIGRATED_MODELS = 'prisma/migrations/migrated.prisma';

interface Glue {
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
  SchemaEngine: typeof SchemaEngine;
}

const engineGlue = glue as unknown as Glue;
const wasm = readFileSync('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm');
const { instance } = await WebAssembly.instantiate(wasm, {
  './schema_engine_bg.js': glue,
});
engineGlue.__wbg_set_wasm(instance.exports);
(instance.exports.__wbindgen_start as () => void)();

/** The SQL that takes a database from one set of models to another. It needs no database and no download. */
export async function migrationSql(dialect: Dialect, before: string, after: string): Promise<string> {
  const provider = dialect === 'sqlite' ? 'sqlite' : 'postgres';
  // The engine asks its connection only for the server's version.
  const connection = {
    provider,
    adapterName: 'offline',
    queryRaw: () =>
      Promise.resolve({
        columnNames: ['exists', 'version', 'numeric_version'],
        columnTypes: [5, 7, 0],
        rows: [[true, 'PostgreSQL 15', 150000]],
      }),
    executeRaw: () => Promise.resolve(0),
    executeScript: () => Promise.resolve(),
    dispose: () => Promise.resolve(),
  } as unknown as SqlDriverAdapter;
  const connect = () => Promise.resolve(connection);
  const engine = await engineGlue.SchemaEngine.new(
    { datamodels: [['schema.prisma', datamodel(dialect, after)]] },
    () => undefined,
    bindMigrationAwareSqlAdapterFactory({ provider, adapterName: 'offline', connect, connectToShadowDb: connect }),
  );
  const target = (models: string) => ({
    tag: 'schemaDatamodel' as const,
    files: [{ path: 'schema.prisma', content: datamodel(dialect, models) }],
  });
  const { stdout, exitCode } = await engine.diff({
    from: target(before),
    to: target(after),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? '' : (stdout ?? '');
}
