/** A topic's retention and clean-up settings, by the broker's own names. Empty where we may not see them. */
export type TopicConfig = Readonly<Record<string, string>>;

export const RETENTION_SETTINGS = [
  'cleanup.policy',
  'retention.ms',
  'retention.bytes',
  'segment.ms',
  'delete.retention.ms',
  'remote.storage.enable',
];

export type RetentionEnd =
  /** It can be gone at `earliest`. A broker drops whole segments, so it may stay until about `latest`. */
  | { kind: 'at'; earliest: Date; latest: Date }
  /** Waiting alone never removes it; with `size`, only newer records push it out. */
  | { kind: 'never'; why: 'compacted' | 'unlimited' | 'size' }
  /** The settings, or the record's timestamp, are not known. */
  | { kind: 'unknown' };

const DEFAULT_SEGMENT_MS = 7 * 24 * 60 * 60 * 1000;

function policiesOf(config: TopicConfig): string[] {
  return (config['cleanup.policy'] ?? 'delete').split(',').map((policy) => policy.trim().toLowerCase());
}

export function isCompacted(config: TopicConfig): boolean {
  return policiesOf(config).includes('compact');
}

/** When a record can be gone from its topic. `lastTime` is its timestamp in milliseconds: a span's greatest. */
export function retentionEnd(config: TopicConfig, lastTime: bigint | number): RetentionEnd {
  if (!policiesOf(config).includes('delete')) {
    return { kind: 'never', why: isCompacted(config) ? 'compacted' : 'unlimited' };
  }
  const retention = Number(config['retention.ms']);
  if (Number.isNaN(retention)) return { kind: 'unknown' };

  const earliest = new Date(Number(lastTime) + retention);
  if (retention < 0 || Number.isNaN(earliest.getTime())) {
    return { kind: 'never', why: Number(config['retention.bytes']) >= 0 ? 'size' : 'unlimited' };
  }
  if (lastTime < 0) return { kind: 'unknown' };
  const latest = new Date(earliest.getTime() + Number(config['segment.ms'] ?? DEFAULT_SEGMENT_MS));
  return { kind: 'at', earliest, latest: Number.isNaN(latest.getTime()) ? earliest : latest };
}
