import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

// `npm run bench` runs every benchmark; `npm run bench -- census codecs` runs one, with its own arguments.
const all = readdirSync('bench').flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
const [chosen, ...args] = process.argv.slice(2);
if (chosen !== undefined && !all.includes(chosen)) throw new Error(`The benchmarks are ${all.join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of chosen === undefined ? all : [chosen]) {
  console.log(`\n## ${name}\n`);
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', `bench/${name}.ts`, ...args], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
