import { align } from '@/lib/domain/diff/align';
import { compareSchemas } from '@/lib/domain/diff/compare-schemas';
import { FORMAT_NAMES, type FormatName, type Source } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { findFindings } from '@/lib/domain/meaning/find-findings';
import { readHistories } from '@/test/histories';

const TARGET = 2;
const ROUNDS = 15;

/** One step, from its text, so that nothing is remembered from another. */
function timeStep(format: FormatName, earlier: Source, later: Source): { diff: number; rules: number } {
  const start = performance.now();
  const [before, after] = [parseSchema(format, earlier), parseSchema(format, later)];
  const alignment = align({ before: before.model, after: after.model });
  compareSchemas({ before, after, alignment, findings: [] });
  const middle = performance.now();
  findFindings({ before, after, alignment });
  return { diff: middle - start, rules: performance.now() - middle };
}

const histories = FORMAT_NAMES.flatMap(readHistories).map(({ name, format, versions }) => ({
  name,
  steps: versions.flatMap((later, at) => {
    const earlier = versions[at - 1];
    return earlier ? { run: () => timeStep(format, earlier, later), diff: Infinity, rules: Infinity } : [];
  }),
}));
// Each step's quickest run leaves out warming up, and busy moments.
for (let round = 0; round < ROUNDS; round++) {
  for (const step of histories.flatMap(({ steps }) => steps)) {
    const { diff, rules } = step.run();
    Object.assign(step, { diff: Math.min(step.diff, diff), rules: Math.min(step.rules, rules) });
  }
}

console.log('| A diff, on average over a history | With meaning rules | Without | Ratio | Target |');
console.log('|---|--:|--:|--:|--:|');
for (const { name, steps } of histories) {
  const mean = (part: 'diff' | 'rules'): number => steps.reduce((sum, step) => sum + step[part], 0) / steps.length;
  const [whole, plain] = [mean('diff') + mean('rules'), mean('diff')];
  const verdict = `at most ${TARGET}×${whole > TARGET * plain ? ' (missed)' : ''}`;
  console.log(
    `| ${name} | ${whole.toFixed(2)} ms | ${plain.toFixed(2)} ms | ${(whole / plain).toFixed(2)}× | ${verdict} |`,
  );
}
