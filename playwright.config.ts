import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/browser';

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  use: { actionTimeout: 30_000, launchOptions, viewport: { width: 1440, height: 900 }, screenshot: 'only-on-failure' },
  projects: [
    { name: 'demo', testIgnore: '*.rig.spec.ts' },
    { name: 'rig', testMatch: '*.rig.spec.ts' },
  ],
});
