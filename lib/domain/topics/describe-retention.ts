import { isCompacted, retentionEnd, type TopicConfig } from '@/lib/domain/census/retention-end';
import { describeBytes } from './describe-bytes';

const DURATIONS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

/** A topic's settings in a few words: "7 days", "Compacted", "Unlimited". */
export function describeRetention(config: TopicConfig): string {
  const end = retentionEnd(config, 0);
  if (end.kind === 'unknown') return 'Not known';
  if (end.kind === 'never' && end.why === 'compacted') return 'Compacted';
  const bytes = Number(config['retention.bytes']);
  const limits = [
    ...(end.kind === 'at' ? [describeDuration(end.earliest.getTime())] : []),
    ...(bytes >= 0 ? [`${describeBytes(bytes)} a partition`] : []),
  ].join(' or ');
  if (isCompacted(config)) return limits ? `Compacted, ${limits}` : 'Compacted';
  return limits || 'Unlimited';
}

/** In the largest unit that needs no rounding. */
function describeDuration(milliseconds: number): string {
  const [unit, length] = DURATIONS.find(([, each]) => milliseconds % each === 0) ?? ['millisecond', 1];
  return new Intl.NumberFormat('en-US', { style: 'unit', unit, unitDisplay: 'long' }).format(milliseconds / length);
}
