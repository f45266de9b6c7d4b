import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const RIG_FOLDER = join(import.meta.dirname, '../../.rig');

/**
 * Copies Maven artifacts into `.rig/<name>`, once, and returns that folder. An artifact is written
 * `group:artifact:version[:type[:classifier]]`; what it depends on comes too, unless `transitive` is false.
 */
export async function fetchMavenLibraries(
  name: string,
  artifacts: readonly string[],
  { transitive = true } = {},
): Promise<string> {
  const folder = join(RIG_FOLDER, name);
  if (existsSync(folder)) return folder;

  await mkdir(RIG_FOLDER, { recursive: true });
  const work = await mkdtemp(`${folder}.partial-`);
  try {
    await writeFile(join(work, 'pom.xml'), pom(artifacts, transitive));
    await promisify(execFile)('mvn', ['-B', '-q', 'dependency:copy-dependencies', '-DoutputDirectory=libs'], {
      cwd: work,
    });
    // Moved whole, so that an interrupted download is never taken for a finished one.
    if (!existsSync(folder)) await rename(join(work, 'libs'), folder);
    return folder;
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}

function pom(artifacts: readonly string[], transitive: boolean): string {
  const exclusions = '<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>';
  const tags = ['groupId', 'artifactId', 'version', 'type', 'classifier'];
  const dependencies = artifacts.map((artifact) => {
    const parts = artifact.split(':').map((part, index) => `<${tags[index]}>${part}</${tags[index]}>`);
    return `<dependency>${parts.join('')}${transitive ? '' : exclusions}</dependency>`;
  });
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>readership</groupId><artifactId>rig</artifactId><version>0</version>
  <dependencies>${dependencies.join('')}</dependencies>
</project>`;
}
