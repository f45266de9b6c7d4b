import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { greatest } from '@/lib/domain/census/coverage';
import type { Reading } from '@/lib/domain/census/reading';
import { splitBatches, viewOf } from '@/lib/domain/census/record-batch';
import { Failure, messageOf } from '@/lib/domain/failure';
import { countBatches } from '../count-batches';
import type { Allowance, GroupSurvey, Log, PartitionSurvey, TopicSurvey } from '../log';
import { filteredTopic, type TopicFilter } from '../topic-filter';
import { indexPartition, type PartitionIndex, readBytes } from './index-partition';
import { readSnapshotFile, type SnapshotFile } from './snapshot-file';

const LARGEST_READ = 4 * 1024 ** 2;

/** A folder of segments as a broker keeps them, with `snapshot.yaml` for what the broker would say. */
export function openSnapshotLog(folder: string, isRead: TopicFilter): Log {
  const indexes = new Map<string, PartitionIndex>();

  async function surveyPartition(name: string, number: number, logStart = 0n): Promise<PartitionSurvey> {
    try {
      const index = await indexPartition(join(folder, name));
      indexes.set(name, index);
      const bounds = { from: greatest(index.bounds.from, logStart), to: greatest(index.bounds.to, logStart) };
      return { number, bounds, unsettledFrom: index.unsettledFrom, identity: index.identity };
    } catch (error) {
      return { number, bounds: undefined, identity: undefined, problem: `${name} can't be read: ${messageOf(error)}.` };
    }
  }

  return {
    async survey(expected) {
      const entries = await readdir(folder, { withFileTypes: true }).catch((cause: unknown) => {
        throw new Failure('unreachable', `The snapshot folder ${folder} can't be read: ${messageOf(cause)}`, { cause });
      });
      const file = readSnapshotFile(folder);
      const groups = Object.entries(file.groups).map(([name, group]) => surveyGroup(name, group));

      const partitions = new Map<string, Set<number>>(Object.keys(file.topics).map((name) => [name, new Set()]));
      const note = (topic: string, number: number) =>
        partitions.set(topic, (partitions.get(topic) ?? new Set<number>()).add(number));
      for (const entry of entries) {
        const [, topic, number] = /^(.+)-(0|[1-9]\d{0,8})$/.exec(entry.name) ?? [];
        if (topic !== undefined && !entry.isFile()) note(topic, Number(number));
      }
      for (const [topic, offsets] of groups.flatMap((group) => [...group.offsets])) {
        if (!partitions.has(topic)) partitions.set(topic, new Set());
        // A group has read records there, so a missing folder is missing evidence.
        for (const [number, offset] of Object.entries(offsets)) if (offset !== '0') note(topic, Number(number));
      }

      const topics: TopicSurvey[] = [];
      for (const [name, numbers] of partitions) {
        if (!isRead(name)) {
          if (expected.has(name)) topics.push(filteredTopic(name));
          continue;
        }
        const { config = {}, logStart = {} } = file.topics[name] ?? {};
        const topic: TopicSurvey = { name, config, compacts: false, partitions: [] };
        for (const number of numbers) {
          topic.partitions.push(await surveyPartition(`${name}-${number}`, number, logStart[number]));
        }
        topics.push(topic);
      }
      return { topics, groups, listing: 'all' };
    },

    async read(readings, allowance) {
      const buffer = Buffer.allocUnsafe(LARGEST_READ);
      for (const reading of readings) {
        const name = `${reading.plan.topic}-${reading.plan.partition}`;
        try {
          const index = indexes.get(name) ?? (await indexPartition(join(folder, name)));
          if (!(await readPartition(reading, index, allowance, buffer))) return;
        } catch (error) {
          reading.stop(`${name} can't be read: ${messageOf(error)}.`);
        }
      }
    },

    close: () => Promise.resolve(),
  };
}

function surveyGroup(name: string, group: SnapshotFile['groups'][string]): GroupSurvey {
  const clientIds = [...new Set(group.clientIds)];
  const offsets = Object.entries(group.offsets).map(([topic, byPartition]) => {
    const committed = Object.entries(byPartition).filter(([, offset]) => offset >= 0n);
    return [topic, Object.fromEntries(committed.map(([number, offset]) => [Number(number), String(offset)]))] as const;
  });
  const state = group.state?.toLowerCase() ?? (clientIds.length > 0 ? 'active' : 'empty');
  return {
    name,
    // A broker calls a group dead when it won't describe it.
    state: state === 'empty' ? state : /^(dead|unknown|undescribed)$/.test(state) ? 'undescribed' : 'active',
    clientIds,
    offsets: new Map(offsets),
  };
}

/** False once the allowance has ended. */
async function readPartition(
  reading: Reading,
  { pieces, aborted }: PartitionIndex,
  allowance: Allowance,
  buffer: Buffer,
): Promise<boolean> {
  let next = pieces.findIndex((piece) => piece.to > reading.position);
  for (let first = pieces[next]; first && !reading.done; first = pieces[next]) {
    const taken = await allowance.take(Math.min(reading.bytesWantedFrom(reading.position), LARGEST_READ));
    if (taken === 0) return false;
    let last = first;
    for (let piece = pieces[++next]; piece?.path === first.path; piece = pieces[++next]) {
      if (piece.end - first.start > taken || last.to >= reading.plan.to) break;
      last = piece;
    }
    const size = last.end - first.start;
    allowance.settle(taken, size);
    const room = size > buffer.length ? Buffer.allocUnsafe(size) : buffer.subarray(0, size);
    const bytes = await readBytes(first.path, first.start, room);
    const batches = splitBatches(viewOf(bytes));
    if (batches.at(-1)?.to !== last.to) throw new Error('it changed while it was being read');

    const from = batches[0]?.from ?? 0n;
    const reaching = aborted.filter(({ firstOffset, markerOffset }) => markerOffset >= from && firstOffset < last.to);
    await countBatches(reading, bytes, batches, reaching);
  }
  if (!reading.done) reading.advance(reading.plan.to);
  return true;
}
