import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** READERSHIP_BROWSER, or a Chromium on the PATH, or else the one that Playwright installs. */
export const launchOptions = {
  executablePath: process.env.READERSHIP_BROWSER ?? onPath.find((path) => existsSync(path)),
  args: ['--disable-background-networking'],
};
