// One locale and one time zone, so that the server's HTML and the browser's agree.
const numbers = new Intl.NumberFormat('en-US');
const relative = new Intl.RelativeTimeFormat('en-US');
const days = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
const clock = new Intl.DateTimeFormat('en-US', { timeStyle: 'medium', hourCycle: 'h23', timeZone: 'UTC' });

const DAY = 86_400_000;
const UNITS = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export type Instant = string | number | Date;

/** Offsets come as strings, and keep all 64 bits. */
export function formatNumber(value: number | bigint | string): string {
  return numbers.format(typeof value === 'string' ? BigInt(value) : value);
}

export function formatCount(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

export function formatDay(at: Instant): string {
  return days.format(new Date(at));
}

export function formatInstant(at: Instant): string {
  return `${formatDay(at)}, ${clock.format(new Date(at))} UTC`;
}

export function formatRelative(at: Instant, now: number): string {
  const ahead = new Date(at).getTime() - now;
  const unit = UNITS.find(([, length]) => Math.abs(ahead) >= length);
  return unit ? relative.format(Math.sign(ahead) * Math.round(Math.abs(ahead) / unit[1]), unit[0]) : 'just now';
}
