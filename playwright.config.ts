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
    // A second try gets a fresh demo, and the report names a test that needed one.
    { name: 'demo', testIgnore: '*.rig.spec.ts', retries: process.env.CI ? 1 : 0 },
    { name: 'rig', testMatch: '*.rig.spec.ts' },
  ],
});
