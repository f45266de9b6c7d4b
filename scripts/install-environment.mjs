import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

const nodeFolder = dirname(dirname(process.execPath));

/** Variables under which installing and building need nothing but the package registry. */
export const INSTALL_ENVIRONMENT = {
  ...process.env,
  NEXT_TELEMETRY_DISABLED: '1',
  SCARF_ANALYTICS: 'false',
  CHECKPOINT_DISABLE: '1',
  // Prisma would download an engine that we never run.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  // Where SQLite has to be compiled, Node's own headers save a download.
  JOBS: 'max',
  ...(existsSync(join(nodeFolder, 'include/node/node.h')) && { npm_config_nodedir: nodeFolder }),
};
