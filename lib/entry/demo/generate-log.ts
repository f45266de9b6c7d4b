import { parse, stringify } from 'lossless-json';
import { framed, writeSnapshot, type SnapshotRecord } from '@/lib/adapters/log/snapshot/write-snapshot';
import { folderSource } from '@/lib/adapters/schemas/folder/folder-source';
import type { Listing } from '@/lib/adapters/schemas/schema-source';
import { codecs } from '@/lib/domain/formats/codecs';
import { parseSchema } from '@/lib/domain/formats/formats';
import { resolveReferences } from '@/lib/features/schemas/resolve-references';
import type { LogPlan, TopicPlan } from './log-plan';

const DAY_MS = 24 * 3600 * 1000;

type TimedRecord = SnapshotRecord & { timestamp: number };

/** Generates a log of real payloads, dated back from `now`. Gives the means to write it as it stood some days ago. */
export async function generateLog(
  schemas: string,
  { topics, groups }: LogPlan,
  now: number,
): Promise<(folder: string, daysAgo: number) => Promise<void>> {
  const listing = await folderSource(schemas).list(new Map());
  const timeOf = (daysAgo: number) => Math.round(now - daysAgo * DAY_MS);
  const written = new Map(
    Object.entries(topics).map(([name, plan]) => [name, partitionsOf(name, plan, listing, timeOf)]),
  );
  const until = (topic: string, daysAgo: number) =>
    (written.get(topic) ?? []).map((records) => records.filter(({ timestamp }) => timestamp < timeOf(daysAgo)));
  const offsetsAt = (topic: string, daysAgo: number) =>
    Object.fromEntries(
      until(topic, daysAgo)
        .map(({ length }) => length)
        .entries(),
    );

  return (folder, daysAgo) =>
    writeSnapshot(folder, {
      topics: Object.fromEntries(
        Object.entries(topics).map(([name, { config }]) => [name, { config, partitions: until(name, daysAgo) }]),
      ),
      groups: Object.fromEntries(
        Object.entries(groups).map(([name, { clientIds, behind }]) => {
          const offsets = Object.entries(behind).map(
            ([topic, days]) => [topic, offsetsAt(topic, Math.max(days, daysAgo))] as const,
          );
          return [name, { state: clientIds ? 'Stable' : 'Empty', clientIds, offsets: Object.fromEntries(offsets) }];
        }),
      ),
    });
}

function partitionsOf(topic: string, plan: TopicPlan, listing: Listing, timeOf: (daysAgo: number) => number) {
  const partitions = Array.from({ length: plan.partitions ?? 1 }, (): TimedRecord[] => []);
  const keys =
    plan.keyedBy === undefined ? undefined : { field: plan.keyedBy, write: writerOf(listing, `${topic}-key`, 1) };
  let n = 0;
  for (const { subject = `${topic}-value`, version, daysAgo, count, values, headers } of plan.runs) {
    const write = writerOf(listing, subject, version);
    const [from, to] = daysAgo;
    for (let index = 0; index < count; index++, n++) {
      const fields: Record<string, unknown> = { ...values?.(n) };
      partitions[n % partitions.length]?.push({
        key: keys?.write(n, { [keys.field]: fields[keys.field] }),
        value: write(n, fields),
        headers,
        timestamp: timeOf(from + ((to - from) * (index + 0.5)) / count),
      });
    }
  }
  for (const daysAgo of plan.plainDaysAgo ?? []) {
    partitions[0]?.push({ value: Buffer.from('{"test": true}'), timestamp: timeOf(daysAgo) });
  }
  return partitions.map((records) => records.sort((a, b) => a.timestamp - b.timestamp));
}

function writerOf({ subjects }: Listing, subject: string, version: number): (seed: number, fields: object) => Buffer {
  const bodyOf = (wanted: { subject: string; version: number }) =>
    subjects.get(wanted.subject)?.find((each) => each.version === wanted.version)?.body;
  const body = bodyOf({ subject, version });
  if (!body) throw new Error(`The sample has no v${version} of ${subject}`);
  const schema = parseSchema(body.format, resolveReferences(subject, body, bodyOf));
  const codec = codecs[body.format];
  // A Protobuf payload begins with the index of its message: 0 for the file's first.
  const indexes = Buffer.from(body.format === 'PROTOBUF' ? [0] : []);
  return (seed, fields) => {
    const record = stringify({ ...(parse(codec.generate(schema, seed)) as object), ...fields }) ?? '';
    return framed(body.schemaId ?? 0, Buffer.concat([indexes, codec.encode(schema, record)]));
  };
}
