import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RIG_FOLDER } from './maven';

const LTS = 26;

/** The folder of the current long-term Node's programs, which micromamba installs under `.rig` once. */
export function nodeLtsPrograms(): string {
  const folder = join(RIG_FOLDER, `node-${LTS}`);
  if (!existsSync(join(folder, 'bin/node'))) {
    execFileSync('micromamba', ['create', '--yes', '--quiet', '-p', folder, '-c', 'conda-forge', `nodejs=${LTS}`]);
  }
  return join(folder, 'bin');
}
