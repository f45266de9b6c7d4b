import { copyFileSync, mkdirSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions } from '@/e2e/browser';
import { demoPages, isPublic } from '@/e2e/demo-pages';
import { startCli } from '@/test/cli';

// Captures every page of the demo in both themes, into screenshots/. With --docs, it also renews the manual's.

const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };
const IN_THE_MANUAL = {
  review: 'production-reviews-2',
  field: 'production-subjects-orders-value-fields-total_cents',
  diff: 'production-subjects-orders-value-diff',
  topic: 'production-topics-orders',
};

const demo = await startCli(['demo', '--port', '0']);
const browser = await chromium.launch(launchOptions);
try {
  const { demoAccounts } = (await (await fetch(`${demo.url}/api/sign-in-options`)).json()) as {
    demoAccounts: { email: string; password: string }[];
  };
  const account = demoAccounts.find(({ email }) => email.startsWith('support-approver'));
  for (const colorScheme of ['light', 'dark'] as const) {
    const [guest, member] = [await browser.newPage({ colorScheme }), await browser.newPage({ colorScheme })];
    await member.request.post(`${demo.url}/api/auth/sign-in/email`, { data: account });
    for (const address of demoPages()) {
      const page = isPublic(address) ? guest : member;
      for (const viewport of address.includes('/reviews') ? [DESKTOP, PHONE] : [DESKTOP]) {
        await page.setViewportSize(viewport);
        await page.goto(demo.url + address, { waitUntil: 'networkidle' });
        const name = address.slice(1).replace(/\W+/g, '-') + (viewport === PHONE ? '-phone' : '');
        await page.screenshot({ path: `screenshots/${name}.${colorScheme}.png`, fullPage: true });
        console.log(`screenshots/${name}.${colorScheme}.png`);
      }
    }
  }
} finally {
  await browser.close();
  await demo.stop();
}

if (process.argv.includes('--docs')) {
  mkdirSync('docs/images', { recursive: true });
  for (const [name, file] of Object.entries(IN_THE_MANUAL))
    copyFileSync(`screenshots/${file}.light.png`, `docs/images/${name}.png`);
}
