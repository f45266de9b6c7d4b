import type { Reader } from '@/lib/domain/inventory/readership';
import type { QueueEvidence } from '../evidence';
import type { Reason } from '../verdict';
import { listOf, nameOf, reasonAbout, reasonOf, timeOf } from './explain';

/** Why a queue's contents are in doubt. `group` is the reader's own queue. */
export function describeBacklog({ name, depth, emptyAt }: QueueEvidence, group: string | undefined = name): string {
  const queue = name === group ? `The queue ${name}` : `The queue ${name}, whose messages can come to ${group},`;
  const holds =
    depth === null
      ? "can't be counted"
      : depth === 0
        ? 'may have filled since it was counted'
        : `holds ${depth} ${depth === 1 ? 'message' : 'messages'} that can't be looked into`;
  const age = emptyAt ? `may date back to ${timeOf(emptyAt)}` : 'may be of any age, as it has never been seen empty';
  return `${queue} ${holds}, and its backlog ${age}.`;
}

export function explainParked(reader: Reader, queue: QueueEvidence, unreadable: readonly number[]): Reason {
  const versions = listOf(unreadable.map((version) => `v${version}`));
  return reasonAbout(reader, {
    code: 'parked-dead-letters',
    verdict: 'safe',
    writerVersion: unreadable[0],
    problem: `The dead letters in ${queue.name} may include ${versions}, which ${nameOf(reader)} cannot read. Nothing sends them back by itself.`,
    nextStep: `Don't move them back to ${reader.group} while that version runs.`,
  });
}

export function explainQueued(version: number, queue: QueueEvidence): Reason {
  return reasonOf({
    code: 'messages-queued',
    verdict: 'unknown',
    group: queue.name,
    writerVersion: version,
    problem: `${describeBacklog(queue)} Messages of v${version} may be there.`,
    nextStep: 'Keep the version until the queue has drained, then run sync --wait.',
  });
}
