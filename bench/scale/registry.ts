import { fork } from 'node:child_process';
import { once } from 'node:events';
import { startRegistryDouble } from '@/test/registry-double';
import { fieldsOf, range, schemaOf, subjectName, VERSIONS } from './estate';

export interface Registry {
  url: string;
  stop(): void;
}

/** The double, filled, in a process of its own, so that it takes no turns from what is being timed. */
export async function startRegistry(subjects: number, delayMs: number): Promise<Registry> {
  const child = fork(import.meta.filename, [String(subjects), String(delayMs)]);
  const [url] = (await once(child, 'message')) as [string];
  return { url, stop: () => void child.kill() };
}

if (process.argv[1] === import.meta.filename) {
  const [subjects = 0, delayMs = 0] = process.argv.slice(2).map(Number);
  const double = await startRegistryDouble({ delayMs });
  for (const n of range(subjects)) {
    for (const each of range(VERSIONS)) double.add(subjectName(n), { schema: schemaOf(n, fieldsOf(each + 1)) });
  }
  process.once('disconnect', () => process.exit()).send?.(double.url);
}
