import type { OffsetRange } from '@/lib/domain/census/coverage';
import type { Reading } from '@/lib/domain/census/reading';
import type { TopicConfig } from '@/lib/domain/census/retention-end';
import type { CountedQueue } from '@/lib/domain/queues/date-backlogs';

export interface PartitionSurvey {
  number: number;
  /** From its first retained offset to one past its last. Undefined where `problem` says why. */
  bounds: OffsetRange | undefined;
  /** Where the oldest open transaction begins, if there is one. */
  unsettledFrom?: bigint | undefined;
  /** When this changes, the same offsets may hold other records. */
  identity: string | undefined;
  problem?: string | undefined;
}

export interface TopicSurvey {
  name: string;
  brokerId?: string | undefined;
  config: TopicConfig;
  /** Records may vanish from the middle of a partition, with no change to its bounds or identity. */
  compacts: boolean;
  partitions: PartitionSurvey[];
  /** It retains nothing, and passes each message on to queues. */
  onlyRoutes?: boolean | undefined;
  /** The subjects that the configuration ties to it. */
  carries?: string[] | undefined;
  problem?: string | undefined;
}

export interface GroupSurvey {
  name: string;
  state: 'active' | 'empty' | 'undescribed';
  clientIds: string[];
  members?: number | undefined;
  /** Committed offsets by topic and partition. A topic that its members are only assigned to has none. */
  offsets: Map<string, Record<number, string>>;
  /** By topic, the subjects that are routed to it. Left out, it gets all. */
  subjects?: Map<string, string[]> | undefined;
  /** It only gets dead letters, and counts as a group once it has been seen with members. */
  dormant?: boolean | undefined;
  /** Why its offsets can't be seen. */
  problem?: string | undefined;
}

export interface QueueSurvey extends CountedQueue {
  type: string;
  deadLetterExchange: string | null;
}

export interface LogSurvey {
  topics: TopicSurvey[];
  groups: GroupSurvey[];
  queues?: QueueSurvey[] | undefined;
  /** False where a group leaves the listing, or a topic, only when it is deleted or unbound: it is then forgotten. */
  groupsExpire?: false | undefined;
  /** Whether those are all the groups, those that we may see, or those that could be had while a server was down. */
  listing: 'all' | 'permitted' | 'interrupted';
}

/** The bytes that a log may ask for. */
export interface Allowance {
  /** Waits for its turn, and sets up to `wanted` bytes aside. 0 means that reading must stop. */
  take(wanted: number): Promise<number>;
  /** Says how many bytes really came for those that were taken. */
  settle(taken: number, received: number): void;
}

/** A source of topics, groups and records, for the length of one sync. It only ever reads. */
export interface Log {
  /**
   * Reads the groups' offsets, and then the partitions' bounds. `expected` names topics that may exist: one that the
   * log hides from us, or that the filters leave out, comes back with a problem. `schemasAge` is the time since the
   * last new schema version, in milliseconds: a queue's count should be no older.
   */
  survey(expected: ReadonlySet<string>, schemasAge?: number): Promise<LogSurvey>;
  /** Advances the readings until they are done or the allowance ends. One that fails stops no other. It needs no survey. */
  read(readings: readonly Reading[], allowance: Allowance): Promise<void>;
  close(): Promise<void>;
}
