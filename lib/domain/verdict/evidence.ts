import type { OffsetRange } from '@/lib/domain/census/coverage';
import type { Mode } from '@/lib/domain/compatibility/modes';
import type { Schema } from '@/lib/domain/formats/format';
import type { Readership } from '@/lib/domain/inventory/readership';
import type { Queue } from '@/lib/domain/queues/queue';
import type { Approvals } from '@/lib/domain/review/approvals';

/** All that is known about one subject in one environment. */
export interface Evidence {
  subject: string;
  now: Date;
  /** In milliseconds. */
  policy: { maxEvidenceAge: number; writerWindow: number };
  mode: Mode;
  owner?: string | undefined;
  /** Oldest first, soft-deleted ones included. None for a subject that the registry lacks. */
  versions: readonly KnownVersion[];
  /** The schema source, and every log of the environment. */
  sources: readonly SourceEvidence[];
  /** The topics that hold the subject, and those that its readers and writers name. */
  topics: readonly TopicEvidence[];
  readership: Readership;
  approvals: Approvals;
}

export interface KnownVersion {
  version: number;
  deleted: boolean;
  /** Left out where it doesn't parse. */
  schema?: Schema | undefined;
  fingerprint?: string | undefined;
  approval: 'baseline' | 'approved' | 'unreviewed';
}

export interface SourceEvidence {
  name: string;
  kind: 'schemas' | 'log';
  /** When its last good reading began. Left out where there has been none. */
  evidenceAt?: Date | undefined;
  /** Why the last attempt failed. */
  error?: string | undefined;
  listsAllGroups: boolean;
}

/** One side of one topic, as it concerns the subject. */
export interface TopicEvidence {
  name: string;
  source: string;
  side: 'key' | 'value';
  /** Why we can't read it, or can't read all of it. */
  problem?: string | undefined;
  /** The version of the subject's newest record, remembered after that record has gone, and its time. */
  lastSeen?: { version: number; time: number } | undefined;
  idsInHeaders: boolean;
  partitions: readonly PartitionEvidence[];
  /** Each group's committed offsets, by partition. */
  groups: ReadonlyMap<string, ReadonlyMap<number, bigint>>;
  /** Where it passes messages on to queues: those of its groups and readers, and all that dead letters tie to them. */
  queues?: ReadonlyMap<string, QueueEvidence> | undefined;
}

export interface QueueEvidence extends Queue {
  /** The versions that have been current since it was last seen empty. */
  mayHold: readonly number[];
}

export interface PartitionEvidence {
  number: number;
  startOffset: bigint;
  /** One past the last record. */
  endOffset: bigint;
  /** The ranges, in order, whose records are not known. */
  unread: readonly OffsetRange[];
  /** Why its offsets are not known now. */
  problem?: string | undefined;
  /** The subject's records, aborted ones included, and those whose schema id resolves to nothing. */
  spans: readonly SpanEvidence[];
  /** The offset of the last record that may be the subject's, and names no schema. */
  lastUnlabelled?: bigint | undefined;
}

export interface SpanEvidence {
  /** Left out where the id resolves to nothing. */
  version?: number | undefined;
  /** The id, as the records carry it. */
  schemaRef: string;
  firstOffset: bigint;
  lastOffset: bigint;
  /** The offsets of its first records, where a group stands among them. */
  offsets?: readonly bigint[] | undefined;
  /** The greatest timestamp, in milliseconds. */
  lastTime: number;
  count: number;
  /** When retention can have removed the last of them. */
  goneAt: Ending;
}

/** The earliest time at which something can end by itself. */
export type Ending = Date | 'never' | 'unknown';
