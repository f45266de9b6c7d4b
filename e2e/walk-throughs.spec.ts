import { readFileSync } from 'node:fs';
import { globbySync } from 'globby';
import { startCli } from '@/test/cli';
import { expect, test as base } from './demo';

// They change the sample company, so they get one of their own.
const test = base.extend<object, { demo: { url: string; token: string } }>({
  demo: [
    async ({ browserName: _ }, provide) => {
      const demo = await startCli(['demo', '--port', '0']);
      await provide(demo);
      await demo.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

type Cli = (args: string[]) => Promise<{ code: number | null; stdout: string; stderr: string }>;

function blocksOf(name: string): string[] {
  return Array.from(
    readFileSync(`docs/walk-throughs/${name}.md`, 'utf8').matchAll(/```sh\n([^`]+)```/g),
    (match) => match[1]!,
  );
}

/** Runs each line, which must exit as its comment says, and gives what the last one printed. */
async function run(cli: Cli, block: string): Promise<string> {
  let printed = '';
  for (const line of block.trim().split('\n')) {
    const [command, code = '0'] = line.split(' # exits ');
    const args = command!
      .split(' ')
      .slice(1)
      .flatMap((word) => (word.includes('*') ? globbySync(word).sort() : word));
    const result = await cli(args);
    expect(result.code, `${line}\n${result.stdout}${result.stderr}`).toBe(Number(code));
    printed = result.stdout;
  }
  return printed;
}

for (const [name, ending] of Object.entries({ 'review-a-diff': 'label-printer', 'remove-a-field': 'Safe' })) {
  test(`the commands of "${name}" do as it says`, async ({ cli }) => {
    expect(await run(cli, blocksOf(name).join(''))).toContain(ending);
  });
}

test('the steps of "approve-a-unit-change" do as it says', async ({ cli, page }) => {
  const [before, after] = blocksOf('approve-a-unit-change');
  await page.goto(/http\S+\/reviews\/\d+/.exec(await run(cli, before!))![0]);
  await page.getByRole('button', { name: 'Approver · support' }).click();
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: 'We are unaffected' }).check();
  for (const box of await dialog.getByRole('textbox').all()) await box.fill('We read it through its logical type.');
  await dialog.getByRole('button', { name: 'Sign off' }).click();
  await expect(dialog).toBeHidden();
  expect(await run(cli, after!)).toContain('whole');
});
