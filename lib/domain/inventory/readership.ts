import type { Schema } from '@/lib/domain/formats/format';

/** A service version that counts as running, or a claim, which has no version. */
export interface Party {
  service: string;
  serviceVersion?: string | undefined;
  team?: string | undefined;
  /** How we know of it: a recorded deployment, a claim, or a member's client id. */
  knownBy: 'deployment' | 'claim' | 'client-id';
  since: Date;
  /** Set on a replaced version: when its rollback window ends. */
  countsUntil?: Date | undefined;
}

/** The schema that a read or a write is made with. */
export type DeclaredSchema =
  /** Its own file, or a registered version, whose number is then set. */
  | { kind: 'fixed'; schema: Schema; version?: number | undefined }
  /** Whatever the subject's latest version is, with this message as its root where one was named. */
  | { kind: 'latest'; root?: string | undefined }
  /** It decodes with the writer's. */
  | { kind: 'none' }
  /** We can't tell: a version that the registry lacks, or one seen running and never published. */
  | { kind: 'unknown'; why: string };

/** One read of one subject, with patterns and per-environment names resolved. */
export interface Reader extends Party {
  /** Left out for a reader outside the log. */
  topic?: string | undefined;
  /** Left out where it keeps no offsets on the broker. */
  group?: string | undefined;
  schema: DeclaredSchema;
  /** Left out where it wasn't stated. */
  uses?: readonly string[] | undefined;
  replays: boolean;
  /** It reads an archive that holds every version from this one on. */
  replaysFrom?: number | undefined;
  /** The sinks that pass every field on to it, nearest the topic first. */
  via?: readonly string[] | undefined;
  /** Where it passes every field on to, with no known reader behind. Its `uses` is then left out. */
  forwardsTo?: readonly string[] | undefined;
}

export interface Writer extends Party {
  topic?: string | undefined;
  schema: DeclaredSchema;
}

/** Who reads and writes one subject in one environment. */
export interface Readership {
  readers: readonly Reader[];
  writers: readonly Writer[];
  /** Groups on the subject's topics that no service claims, less those ignored by pattern or retired. */
  unclaimedGroups: readonly { group: string; topic: string }[];
  /** Its owner has confirmed that nobody reads it. */
  confirmedUnread: boolean;
}

/** What one service version reads and writes of one subject. */
export interface SubjectParties {
  subject: string;
  readers: Reader[];
  writers: Writer[];
}
