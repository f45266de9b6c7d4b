import { type Contract, termsOfField } from '@/lib/domain/contracts/contract';
import type { Alignment } from '@/lib/domain/diff/alignment';
import { isNullable } from '@/lib/domain/schema/nullability';
import { fallbackOf, isEmptyText } from '../values';
import type { CheckResult, ValueRow } from './payload-check';
import { type Crossing, resultOf, trialShowing } from './try-payloads';

interface Remark {
  text: string;
  isDoubt: boolean;
}

/** What does each side's code see where the other wrote nothing, or null? */
export function checkDefaults(
  [backward, forward]: readonly [Crossing, Crossing],
  { fields }: Alignment,
  contract: Contract,
): CheckResult {
  const [before, after] = [forward.reader.name, backward.reader.name];
  const shifts = new Map<string, string>();
  for (const { path, before: was, after: is, matchedBy } of fields) {
    if (!was || !is || matchedBy === 'likeness') continue;
    const [then, now] = [fallbackOf(was) ?? 'absent', fallbackOf(is) ?? 'absent'];
    if (then !== now && was.presence !== 'required' && is.presence !== 'required') {
      shifts.set(path, `A missing ${path} is ${then} to ${before}, and ${now} to ${after}.`);
    } else if (isNullable(was.type) !== isNullable(is.type)) {
      shifts.set(path, `${path} can be null in ${isNullable(is.type) ? after : before} alone.`);
    }
  }

  const crossings = [backward, forward];
  const remarks = [
    ...Array.from(shifts.values(), (text) => ({ text, isDoubt: true })),
    ...crossings.flatMap((crossing) => remarksOn(crossing, crossing === backward, contract)),
  ].sort((a, b) => Number(b.isDoubt) - Number(a.isDoubt));
  const matters = ({ isUnwritten, path }: ValueRow) => isUnwritten === true || shifts.has(path);
  const tried = crossings.flatMap(({ trials }) => trials);
  const details = {
    tried,
    shown: crossings.flatMap(({ trials }) => trialShowing(trials, matters)),
    notes: remarks.map(({ text }) => text),
  };
  if (remarks.some(({ isDoubt }) => isDoubt)) {
    return resultOf('attention', 'A reader may take a missing value for one that was written.', details);
  }
  if (tried.every(({ error }) => error)) return resultOf('skipped', "Neither side decodes the other's records.");
  const summary = remarks.length > 0 ? 'What is filled in invents no fact.' : 'No default is filled in or changed.';
  return resultOf('passed', summary, details);
}

function remarksOn({ reader, writer, trials }: Crossing, isBackward: boolean, contract: Contract): Remark[] {
  const unwritten = trials.flatMap(({ rows, error }) => (error ? [] : rows.filter(({ isUnwritten }) => isUnwritten)));
  return Array.from(new Map(unwritten.map(({ path, read }) => [path, read])), ([path, read]) => {
    const { nullMeans, missingMeans, defaultMeans } = termsOfField(contract, path);
    const isNothing = read === undefined || read === 'null';
    const meaning = (read === 'null' ? nullMeans : isNothing ? undefined : defaultMeans) ?? missingMeans;
    // An empty value is all that a new field can be in old records. For a removed one, it replaces a real value.
    const isHarmless = isNothing || (isBackward && isEmptyText(read));
    const seen = `${path} is ${read ?? 'absent'} when ${reader.name} reads ${writer.name}`;
    if (meaning !== undefined) return { text: `${seen}. By the contract: ${meaning}`, isDoubt: false };
    return { text: isHarmless ? `${seen}.` : `${seen}, as if it had been written.`, isDoubt: !isHarmless };
  });
}
