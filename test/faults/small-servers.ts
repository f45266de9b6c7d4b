import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import manifest from '@/package.json';
import { RIG_FOLDER } from '@/scripts/rig/maven';
import type { World } from '@/test/world';

/** Gives the means to start small-server.ts on a world's store. The next process loads while the last one runs. */
export async function smallServers({ context: { config, publicUrl }, store }: World) {
  const outfile = join(RIG_FOLDER, `small-server-${randomUUID()}.js`);
  const entryPoints = [join(import.meta.dirname, 'small-server.ts')];
  const external = Object.keys(manifest.dependencies);
  await build({ entryPoints, outfile, external, bundle: true, platform: 'node', format: 'esm' });
  onTestFinished(() => rmSync(outfile));

  function load() {
    const child = fork(outfile, { serialization: 'advanced', execArgv: [], silent: true });
    let log = '';
    child.stderr!.on('data', (chunk) => (log += chunk));
    const closed = once(child, 'close');
    const kill = async () => void (await Promise.all([child.kill('SIGKILL'), closed]));
    const hear = async () => {
      const [message] = await Promise.race([once(child, 'message'), closed]);
      return message as unknown;
    };
    onTestFinished(kill);
    return { child, kill, hear, loaded: hear(), log: () => log };
  }

  let next = load();
  return async () => {
    const { child, kill, hear, loaded, log } = next;
    await loaded;
    next = load();
    child.send({ config, store, publicUrl });
    const url = await hear();
    if (typeof url !== 'string') throw new Error(`It did not start: ${log()}`);
    return { url, process: child, kill, log };
  };
}
