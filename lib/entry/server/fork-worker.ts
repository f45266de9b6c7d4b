import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Logger } from 'pino';
import { packagePath } from '@/lib/adapters/package-root';
import type { Settings } from './open-context';

const RESTART_DELAY_MS = 1000;
/** A census makes short-lived garbage so fast that V8 would keep 30 MB more for it. */
const SMALL_HEAP = '--semi-space-growth-factor=1';
const WORKER = import.meta.filename.endsWith('.ts') ? 'lib/entry/worker/forked.ts' : 'dist/worker.js';

/** Keeps one worker running beside the server, so that a census never slows a page. */
export function forkWorker(settings: Settings, log: Logger): { stop(): Promise<void> } {
  let worker: ChildProcess | undefined;
  let restart: NodeJS.Timeout | undefined;

  function start(): void {
    worker = fork(packagePath(WORKER), { serialization: 'advanced', execArgv: [...process.execArgv, SMALL_HEAP] });
    // Not as arguments, which other users of the machine can see: the settings hold secrets.
    worker.once('message', () => worker?.send(settings));
    worker.once('exit', (code, signal) => {
      log.error({ code, signal }, 'The worker stopped, and is being started again');
      worker = undefined;
      restart = setTimeout(start, RESTART_DELAY_MS);
    });
  }

  start();
  return {
    async stop() {
      clearTimeout(restart);
      if (!worker) return;
      const exited = once(worker.removeAllListeners('exit'), 'exit');
      worker.kill();
      await exited;
    },
  };
}
