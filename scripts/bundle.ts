import { chmodSync } from 'node:fs';
import { build } from 'esbuild';

await build({
  entryPoints: {
    cli: 'lib/entry/cli/main.ts',
    worker: 'lib/entry/worker/forked.ts',
    engine: 'lib/entry/engine/engine.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  logLevel: 'warning',
});
chmodSync('dist/cli.js', 0o755);
