import ms from 'ms';

/** A contract's retention in milliseconds; infinite for `forever`. */
export function retentionMs(retention: string): number {
  return retention === 'forever' ? Infinity : ms(retention as ms.StringValue);
}
