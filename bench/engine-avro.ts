import { avro } from '@/lib/domain/formats/avro/avro';
import { forgetShapes } from '@/lib/domain/formats/avro/shapes';
import type { Source } from '@/lib/domain/formats/format';
import { compare, matrix } from '@/lib/entry/engine/engine';
import { AVRO_JAVA_VERSION, runAvroJava } from '@/scripts/rig/avro-java';
import { readHistories, type History } from '@/test/histories';

interface Job {
  name: string;
  versions: Source[];
  onePair: boolean;
  /** Runs that are timed as one, so that the clock's grain doesn't matter. */
  repeats: number;
  budgetMs: number;
  target?: number;
  /** Returns how many of the cells pass. */
  run: () => number;
}

const LARGEST = 'venice-admin-operation';
const SMALL = 'radar-phone-location';

const histories = readHistories('AVRO');

function matrixJob({ name, versions }: History): Job {
  return {
    name: `Matrix of ${name} (${versions.length} versions)`,
    versions,
    onePair: false,
    ...(name === LARGEST ? { repeats: 1, budgetMs: 8000, target: 20 } : { repeats: 5, budgetMs: 2500, target: 2 }),
    run: () => matrix({ format: 'AVRO', versions }).flat().filter(Boolean).length,
  };
}

function pairJobs(history: string, target?: number): Job[] {
  const versions = histories.find(({ name }) => name === history)?.versions.slice(-2) ?? [];
  const [before, after] = versions;
  if (!before || !after) throw new Error(`${history} has no two versions.`);
  const size = `${Math.round(after.schema.length / 1000)} KB`;
  const job = { versions, onePair: true, repeats: 50, budgetMs: 2500 };
  return [
    {
      ...job,
      name: `One ${size} pair, verdict only`,
      target,
      run: () => Number(avro.registryAccepts({ reader: avro.parse(after), writer: avro.parse(before) })),
    },
    {
      ...job,
      repeats: 5,
      name: `One ${size} pair, all of \`compare\` (Java: one verdict)`,
      run: () => Number(compare({ format: 'AVRO', before, after }).backward),
    },
  ];
}

/** Like Java's figure, the quickest run, which leaves out warming up. */
function timeOurs({ run, repeats, budgetMs }: Job): { ms: number; passed: number } {
  let best = Infinity;
  let passed = 0;
  for (const end = performance.now() + budgetMs / 2; performance.now() < end;) {
    const start = performance.now();
    for (let repeat = 0; repeat < repeats; repeat++) {
      forgetShapes();
      passed = run();
    }
    best = Math.min(best, performance.now() - start);
  }
  return { ms: best / repeats, passed };
}

const jobs = [...histories.map(matrixJob), ...pairJobs(LARGEST, 2), ...pairJobs(SMALL)].sort(
  (a, b) => b.budgetMs - a.budgetMs,
);
const theirs = await runAvroJava('time', jobs);

console.log(`| Avro, from text | Readership | Apache Avro ${AVRO_JAVA_VERSION} (Java) | Our rate | Target |`);
console.log('|---|--:|--:|--:|--:|');
jobs.forEach((job, index) => {
  const ours = timeOurs(job);
  const java = theirs[index];
  if (java?.passed !== ours.passed)
    throw new Error(`${job.name}: we pass ${ours.passed} cells, and Java ${java?.passed}.`);
  const ratio = java.ms / ours.ms;
  const target = job.target === undefined ? 'none' : `${job.target}×${ratio < job.target ? ' (missed)' : ''}`;
  const inMs = (ms: number): string => `${Number(ms.toPrecision(3))} ms`;
  console.log(`| ${job.name} | ${inMs(ours.ms)} | ${inMs(java.ms)} | ${ratio.toFixed(1)}× | ${target} |`);
});
