import { compareSchemas } from '@/lib/domain/diff/compare-schemas';
import { FORMAT_NAMES, type FormatName, type Source } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import { readHistories } from '@/test/histories';

const TARGET = 2;
const BUDGET_MS = 1500;

/** Every step of a history, each from its text, so that nothing is remembered from the step before. */
function timeOf(format: FormatName, versions: readonly Source[], withMeaning: boolean): number {
  const start = performance.now();
  versions.reduce((earlier, later) => {
    const [before, after] = [parseSchema(format, earlier), parseSchema(format, later)];
    compareSchemas({ before, after, findings: withMeaning ? undefined : [] });
    return later;
  });
  return (performance.now() - start) / (versions.length - 1);
}

console.log('| A diff, for each step of a history | With meaning rules | Without | Ratio | Target |');
console.log('|---|--:|--:|--:|--:|');
for (const { name, format, versions } of FORMAT_NAMES.flatMap(readHistories)) {
  let [ours, plain] = [Infinity, Infinity];
  // Taken in turns, so that a busy moment weighs on both. The quickest run leaves out warming up.
  for (const end = performance.now() + BUDGET_MS; performance.now() < end;) {
    ours = Math.min(ours, timeOf(format, versions, true));
    plain = Math.min(plain, timeOf(format, versions, false));
  }
  const verdict = `at most ${TARGET}×${ours > TARGET * plain ? ' (missed)' : ''}`;
  console.log(
    `| ${name} | ${ours.toFixed(3)} ms | ${plain.toFixed(3)} ms | ${(ours / plain).toFixed(2)}× | ${verdict} |`,
  );
}
