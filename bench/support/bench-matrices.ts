import type { FormatName, Source } from '@/lib/domain/formats/format';
import { FORMAT_WORDS } from '@/lib/domain/formats/format-words';
import { matrix } from '@/lib/entry/engine/engine';
import { readHistories } from '@/test/histories';

const PARSE_FACTOR = 3;
const MS_A_CELL = 0.02;
const BUDGET_MS = 2000;

/** The quickest run, which leaves out warming up. */
function quickest(run: () => void): number {
  let best = Infinity;
  for (const end = performance.now() + BUDGET_MS; performance.now() < end;) {
    const start = performance.now();
    run();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** Prints the time of each history's matrix, beside that of parsing its versions with the parser library alone. */
export function benchMatrices({
  format,
  peer,
  parse,
}: {
  format: FormatName;
  peer: string;
  parse: (source: Source) => void;
}): void {
  console.log(`| ${FORMAT_WORDS[format]} matrix, from text | Readership | ${peer}, parsing once | Ratio | Target |`);
  console.log('|---|--:|--:|--:|--:|');
  for (const { name, versions, matrix: expected } of readHistories(format)) {
    const run = (): boolean[][] => matrix({ format, versions });
    if (run().some((row, reader) => row.map(Number).join('') !== expected[reader])) {
      throw new Error(`${name}: our matrix is not the registry's.`);
    }
    const ours = quickest(run);
    const theirs = quickest(() => versions.forEach(parse));
    const target = PARSE_FACTOR * theirs + MS_A_CELL * versions.length ** 2;
    const [oursText, theirsText, targetText] = [ours, theirs, target].map((ms) => `${Number(ms.toPrecision(3))} ms`);
    const ratio = `${(ours / theirs).toFixed(1)}×`;
    const verdict = `at most ${targetText}${ours > target ? ' (missed)' : ''}`;
    console.log(`| ${name} (${versions.length} versions) | ${oursText} | ${theirsText} | ${ratio} | ${verdict} |`);
  }
}
