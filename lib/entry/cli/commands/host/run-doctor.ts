import { VERDICT_EXIT } from '@/lib/entry/cli/exit-codes';
import { paint, print } from '@/lib/entry/cli/output';
import { diagnose, type Diagnosis } from '@/lib/features/operations/diagnose';
import { configFrom, type ServeOptions } from './run-serve';
import { storeLocation } from './store-location';

function describe({ what, found, problems }: Diagnosis): string {
  const mark = problems.length === 0 ? paint('green', '✓') : paint('red', '✗');
  return [
    `${mark} ${what}${found === undefined ? '' : `: ${found}`}`,
    ...problems.map((problem) => `    ${problem}`),
  ].join('\n');
}

export async function runDoctor(options: ServeOptions): Promise<void> {
  const checks: Diagnosis[] = [];
  for await (const check of diagnose(configFrom(options), storeLocation(options))) {
    checks.push(check);
    if (!options.json) print(options, check, () => describe(check));
  }
  const ok = checks.every(({ problems }) => problems.length === 0);
  if (!ok) process.exitCode = VERDICT_EXIT.unknown;
  print(options, { ok, checks }, () =>
    ok ? '\nEverything that is configured works.' : '\nFix these, and run this again.',
  );
}
