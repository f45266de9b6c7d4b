import { readFileSync } from 'node:fs';
import { test as base, expect, type Page } from '@playwright/test';
import { runCli, startCli, type CliOptions } from '@/test/cli';

interface Fixtures {
  /** Signs in as the first account whose address begins with this, or which has this role. */
  signIn: (page: Page, who: string) => Promise<void>;
  /** Runs the command line against the demo's production environment. */
  cli: (args: string[], options?: CliOptions) => ReturnType<typeof runCli>;
}

/** Tests on the sample company. They share one demo, and each fails on an error in the browser's console. */
export const test = base.extend<Fixtures, { demo: { url: string; token: string } }>({
  demo: [
    async ({ browserName: _ }, provide) => {
      // What `readership demo --json` printed, to test one that is running already.
      if (process.env.READERSHIP_DEMO) return provide(JSON.parse(readFileSync(process.env.READERSHIP_DEMO, 'utf8')));
      const demo = await startCli(['demo', '--port', '0']);
      await provide(demo);
      await demo.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ demo }, provide) => provide(demo.url),
  page: async ({ page }, provide) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    // A refused request is logged too, and is what some tests ask for.
    page.on('console', (message) => {
      if (message.type() === 'error' && !/status of 4\d\d/.test(message.text())) errors.push(message.text());
    });
    await provide(page);
    expect(errors).toEqual([]);
  },
  signIn: ({ demo }, provide) =>
    provide(async ({ request }, who) => {
      const { demoAccounts } = await (await request.get(`${demo.url}/api/sign-in-options`)).json();
      const accounts = demoAccounts as { email: string; password: string; role: string }[];
      const account = accounts.find(({ email, role }) => email.startsWith(who) || role === who);
      const data = { email: account?.email, password: account?.password };
      await expect(
        await request.post(`${demo.url}/api/auth/sign-in/email`, { data, headers: { origin: demo.url } }),
      ).toBeOK();
    }),
  cli: ({ demo }, provide) =>
    provide((args, options) => {
      const env = { READERSHIP_URL: demo.url, READERSHIP_TOKEN: demo.token, READERSHIP_ENV: 'production' };
      return runCli(args, { ...options, env: { ...env, ...options?.env } });
    }),
});

export { expect };
