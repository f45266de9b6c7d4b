import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Pair, Source } from '@/lib/domain/formats/format';
import { fetchMavenLibraries } from './maven';

export const AVRO_JAVA_VERSION = '1.12.1';

interface Tasks {
  /** Records are in base64. Each comes back as the reader's bytes, or as an error. */
  read: {
    job: Pair<Source> & { records: string[] };
    result: { compatible: boolean; records: { bytes?: string; error?: string }[] };
  };
  time: {
    job: { versions: readonly Source[]; onePair: boolean; repeats: number; budgetMs: number };
    result: { ms: number; passed: number };
  };
}

/** Runs jobs through Apache Avro's Java library, in one process. */
export async function runAvroJava<Task extends keyof Tasks>(
  task: Task,
  jobs: readonly Tasks[Task]['job'][],
): Promise<Tasks[Task]['result'][]> {
  const libraries = await fetchMavenLibraries(`avro-${AVRO_JAVA_VERSION}`, [
    `org.apache.avro:avro:${AVRO_JAVA_VERSION}`,
  ]);
  const output = execFileSync('java', ['-cp', join(libraries, '*'), join(import.meta.dirname, 'AvroJava.java'), task], {
    input: JSON.stringify(jobs),
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(output) as Tasks[Task]['result'][];
}
