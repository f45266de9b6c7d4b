import { chmodSync } from 'node:fs';
import { build } from 'esbuild';
import manifest from '@/package.json';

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
  // Anything else is bundled: a library of many small modules would slow each start.
  external: Object.keys(manifest.dependencies),
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  logLevel: 'warning',
});
chmodSync('dist/cli.js', 0o755);
