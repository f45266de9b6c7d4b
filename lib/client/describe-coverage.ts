import type { ApiOutput } from './api';
import { formatCount, formatNumber } from './format';
import { describeBytes } from '@/lib/domain/topics/describe-bytes';
import { percentRead } from '@/lib/domain/topics/words';

export type Source = ApiOutput<'GET /api/environments/{env}/sync'>['sources'][number];

/** How much of a log has been read, or nothing for a source that has no topics. */
export function describeCoverage({ coverage, bytesToday, maxBytesPerDay }: Source): string {
  if (!coverage) return '';
  const { topics, offsets, unread, unreadable } = coverage;
  const read = `${percentRead(coverage)}% of ${formatNumber(offsets)} offsets read in ${formatCount(topics, 'topic')}`;
  const budget = `${describeBytes(bytesToday)} of today's ${describeBytes(maxBytesPerDay)} used`;
  return [
    read,
    ...(unread !== '0' && maxBytesPerDay > 0 ? [budget] : []),
    ...(unreadable > 0 ? [`${formatCount(unreadable, 'topic')} can't be read`] : []),
  ].join('; ');
}
