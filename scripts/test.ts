import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions } from '@/e2e/browser';
import { corpusPath } from '@/test/corpus';
import { whyNoRabbitMq } from './rig/rabbitmq';
import { startRig } from './rig/start-rig';

// Starts the real servers and runs every suite that this machine can. With --no-skips, one that it can't is a failure.

async function succeeds(args: string[], variables: Record<string, string> = {}): Promise<boolean> {
  const child = spawn(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...variables } });
  await once(child, 'close');
  return child.exitCode === 0;
}

const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';
const hasBrowser =
  launchOptions.executablePath !== undefined ||
  existsSync(chromium.executablePath()) ||
  (await succeeds([PLAYWRIGHT, 'install', 'chromium']));
const noBrowser = hasBrowser ? undefined : 'there is no Chromium on the PATH, and Playwright could not install one';
const noCorpus = existsSync(corpusPath()) ? undefined : 'READERSHIP_CORPUS does not name the reference corpus';

const rig = await startRig();
/** Each project, with what it lacks. */
const SUITES = {
  vitest: {
    unit: undefined,
    corpus: noCorpus,
    sqlite: undefined,
    postgres: rig.missing.postgresql,
    rig: rig.missing.java,
    rabbitmq: whyNoRabbitMq(),
  },
  playwright: { demo: noBrowser, rig: noBrowser ?? rig.missing.java },
};
const projectsOf = (runner: keyof typeof SUITES) =>
  Object.entries(SUITES[runner]).flatMap(([name, lacks]) => (lacks === undefined ? [`--project=${name}`] : []));
const skipped = Object.entries(SUITES).flatMap(([runner, projects]) =>
  Object.entries(projects).flatMap(([name, lacks]) =>
    lacks === undefined ? [] : [`Skipped ${runner} "${name}": ${lacks}.`],
  ),
);

const count = { passed: 0, failed: 0, skipped: 0 };
const report = <Report>(file: string) => JSON.parse(readFileSync(file, 'utf8')) as Report;
let ok = true;
try {
  mkdirSync('.rig', { recursive: true });
  const reporters = ['--reporter=default', '--reporter=json', '--outputFile.json=.rig/vitest.json'];
  ok = await succeeds(['node_modules/vitest/vitest.mjs', 'run', ...reporters, ...projectsOf('vitest')], rig.variables);
  const tests = report<Record<`num${'Passed' | 'Failed' | 'Total'}Tests`, number>>('.rig/vitest.json');
  count.passed += tests.numPassedTests;
  count.failed += tests.numFailedTests;
  count.skipped += tests.numTotalTests - tests.numPassedTests - tests.numFailedTests;

  if (hasBrowser) {
    const variables = { ...rig.variables, PLAYWRIGHT_JSON_OUTPUT_FILE: '.rig/playwright.json' };
    ok = (await succeeds([PLAYWRIGHT, 'test', '--reporter=list,json', ...projectsOf('playwright')], variables)) && ok;
    const { stats } = report<{ stats: Record<'expected' | 'flaky' | 'unexpected' | 'skipped', number> }>(
      '.rig/playwright.json',
    );
    count.passed += stats.expected + stats.flaky;
    count.failed += stats.unexpected;
    count.skipped += stats.skipped;
  }
} finally {
  await rig.stop();
}

for (const line of skipped) console.log(line);
console.log(`${count.passed} passed, ${count.failed} failed, ${count.skipped} skipped`);
const skippedAny = skipped.length + count.skipped > 0;
process.exitCode = ok && !(skippedAny && process.argv.includes('--no-skips')) ? 0 : 1;
