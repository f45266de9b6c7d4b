import { rmSync } from 'node:fs';
import { installFromGit, tryInstalled } from './package';

// A program of its own, so that it can run under another Node than the tests do.
const folder = await installFromGit();
await tryInstalled(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
console.log(process.version);
