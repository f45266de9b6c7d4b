import { dirname, resolve } from 'node:path';
import { readYamlFile } from '@/lib/adapters/files/read-yaml-file';
import { Failure } from '@/lib/domain/failure';
import { configSchema, type Config, type ConfigInput } from './config';

export function readConfig(file: string): Config {
  const schema = configSchema((path) => resolve(dirname(file), path));
  return readYamlFile(file, schema, { expandVariables: true });
}

/** For settings that come from flags or from code, whose paths are relative to the working folder. */
export function parseConfig(input: ConfigInput): Config {
  const parsed = configSchema(resolve).safeParse(input);
  if (parsed.success) return parsed.data;
  throw new Failure('bad-input', parsed.error.issues.map(({ message }) => message).join(' '));
}
