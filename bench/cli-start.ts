import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const RUNS = 21;
const NODE_FACTOR = 2;
const ALLOWANCE_MS = 100;

const avro = (...fields: object[]) => JSON.stringify({ type: 'record', name: 'Order', fields });
const id = { name: 'id', type: 'string' };
const proto = (fields: string) => `syntax = "proto3"; message Order { string id = 1; ${fields} }`;
const json = (more: object) =>
  JSON.stringify({ type: 'object', additionalProperties: false, properties: { id: { type: 'string' }, ...more } });
const PAIRS = {
  avsc: [avro(id), avro(id, { name: 'amount', type: ['null', 'long'], default: null, doc: 'in cents' })],
  proto: [proto(''), proto('int64 amount = 2; // in cents\n')],
  json: [json({}), json({ amount: { type: 'integer', description: 'in cents' } })],
};

function timeOf(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args);
  return performance.now() - start;
}

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

const folder = mkdtempSync(join(tmpdir(), 'readership-bench-'));
console.log('| `readership diff`, two small files | Readership | Bare `node` | Ratio | Target |');
console.log('|---|--:|--:|--:|--:|');
for (const [extension, texts] of Object.entries(PAIRS)) {
  const files = texts.map((text, index) => {
    const file = join(folder, `${index}.${extension}`);
    writeFileSync(file, text);
    return file;
  });
  // Taken in turns, so that a busy moment weighs on both.
  const runs = Array.from({ length: RUNS }, () => ({
    bare: timeOf(['-e', '']),
    ours: timeOf([resolve(import.meta.dirname, '../dist/cli.js'), 'diff', ...files]),
  }));
  const [ours, bare] = [median(runs.map((run) => run.ours)), median(runs.map((run) => run.bare))];
  const target = NODE_FACTOR * bare + ALLOWANCE_MS;
  const verdict = `under ${target.toFixed(0)} ms${ours < target ? '' : ' (missed)'}`;
  console.log(
    `| .${extension} | ${ours.toFixed(0)} ms | ${bare.toFixed(0)} ms | ${(ours / bare).toFixed(1)}× | ${verdict} |`,
  );
}
rmSync(folder, { recursive: true });
