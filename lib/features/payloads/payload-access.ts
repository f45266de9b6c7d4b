import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { Budget } from '@/lib/adapters/log/budget';
import { type KafkaConfig, logsOf } from '@/lib/adapters/log/log-config';
import { type ReadRecords, withRecordReader } from '@/lib/adapters/log/record-reader';
import { topicFilter } from '@/lib/adapters/log/topic-filter';
import { matchesPattern } from '@/lib/domain/name-pattern';
import type { Scene } from '@/lib/features/inventory/find-running';

/** Records are read only from Kafka and its snapshots. */
function kafkaLogOf(environment: EnvironmentConfig, source: string): KafkaConfig | undefined {
  const log = logsOf(environment).get(source);
  return log && !('url' in log) ? log : undefined;
}

/** Whether the environment has turned real payloads on for a topic. */
export function isOpenTopic(
  environment: EnvironmentConfig,
  { name, source }: { name: string; source: string },
): boolean {
  const log = kafkaLogOf(environment, source);
  return (
    log !== undefined &&
    topicFilter(log)(name) &&
    (environment.payloads?.topics ?? []).some((pattern) => matchesPattern(pattern, name))
  );
}

/** The only way to real records. It reads no topic that isn't open, and counts against the log's daily budget. */
export async function withOpenTopics<Result>(
  { db, environment, now }: Scene,
  { source, deadline }: { source: string; deadline: number },
  use: (read: ReadRecords) => Promise<Result>,
): Promise<Result> {
  const config = kafkaLogOf(environment, source);
  if (!config) throw new Error(`There is no log ${source}`);
  const where = { env: environment.name, source, day: now.toISOString().slice(0, 10) };
  const used = Number((await db.logUsage.findFirst({ where }))?.bytes ?? 0);
  const budget = new Budget(config.maxBytesPerSecond || Infinity, (config.maxBytesPerDay || Infinity) - used);
  try {
    return await withRecordReader(config, { budget, deadline }, (read) =>
      use((name, ranges) => {
        if (!isOpenTopic(environment, { name, source })) throw new Error(`Payloads are not turned on for ${name}`);
        return read(name, ranges);
      }),
    );
  } finally {
    if (budget.spent > 0) await db.logUsage.updateMany({ where, data: { bytes: { increment: budget.spent } } });
  }
}
