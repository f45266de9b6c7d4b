import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from './kafka';
import { fetchMavenLibraries } from './maven';
import { waitUntilUp } from './wait-until-up';

const VERSION = '2.3.1.Final';

/** Starts Apicurio Registry in memory on loopback, in mode BACKWARD, and gives its Confluent-compatible address. */
export async function startRegistry(): Promise<{ url: string; stop(): Promise<void> }> {
  const artifact = `io.apicurio:apicurio-registry-app:${VERSION}:tar.gz:all`;
  const folder = await fetchMavenLibraries(`apicurio-${VERSION}`, [artifact], { transitive: false });
  if (!existsSync(join(folder, 'unpacked'))) {
    execFileSync('tar', ['xzf', `apicurio-registry-app-${VERSION}-all.tar.gz`], { cwd: folder });
    writeFileSync(join(folder, 'unpacked'), '');
  }

  const port = await freePort();
  const java = ['-Xmx384m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-Dquarkus.http.host=127.0.0.1'];
  const jar = `apicurio-registry-app-${VERSION}-runner.jar`;
  const server = spawn('java', [...java, `-Dquarkus.http.port=${port}`, '-jar', jar], { cwd: folder, stdio: 'ignore' });
  const url = `http://127.0.0.1:${port}/apis/ccompat/v6`;
  await waitUntilUp('The registry', server, async () => {
    const body = JSON.stringify({ compatibility: 'BACKWARD' });
    const answer = await fetch(`${url}/config`, {
      method: 'PUT',
      headers: { 'content-type': 'application/json' },
      body,
    });
    if (!answer.ok) throw new Error(await answer.text());
  });
  return {
    url,
    async stop() {
      if (server.kill('SIGKILL')) await once(server, 'exit');
    },
  };
}
