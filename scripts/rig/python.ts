import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RIG_FOLDER } from './maven';

/** A Python under `.rig` that has Confluent's client, which is installed once. */
export function pythonWithConfluentClient(): string {
  const folder = join(RIG_FOLDER, 'python');
  const python = join(folder, 'bin/python');
  if (existsSync(join(folder, 'installed'))) return python;
  execFileSync('python3', ['-m', 'venv', '--clear', folder]);
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', 'confluent-kafka[avro,json,protobuf]==2.16.*']);
  writeFileSync(join(folder, 'installed'), '');
  return python;
}
