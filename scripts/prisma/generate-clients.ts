import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { DIALECTS, datamodel, readModels } from './datamodel';

// Prisma downloads a schema engine unless it is given one, though generating never runs it.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };

mkdirSync('lib/generated', { recursive: true });
for (const dialect of DIALECTS) {
  const file = `lib/generated/${dialect}.prisma`;
  const generator = `generator client {\n  provider = "prisma-client"\n  output = "./${dialect}"\n}\n`;
  writeFileSync(file, generator + datamodel(dialect, readModels()));
  execFileSync(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints', '--schema', file], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
}
