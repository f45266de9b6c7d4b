import type { ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

/** Waits until `probe` stops throwing. */
export async function waitUntilUp(name: string, server: ChildProcess, probe: () => Promise<unknown>): Promise<void> {
  const deadline = Date.now() + 120_000;
  for (;;) {
    try {
      await probe();
      return;
    } catch (cause) {
      if (server.exitCode === null && Date.now() < deadline) await sleep(100);
      else {
        server.kill('SIGKILL');
        throw new Error(`${name} did not start`, { cause });
      }
    }
  }
}
