import { createRequire } from 'node:module';
import type { fullFormats } from 'ajv-formats/dist/formats';
import type { Subschema } from '../subschema';

const require = createRequire(import.meta.url);
const MAX_CHECKED_LENGTH = 2000;

/** The formats that validators of drafts 4 to 7 enforce, with the wider ones that each lies within. */
const ENFORCED = new Map<string, readonly string[]>([
  ...'date-time date time email hostname ipv4 ipv6 uri-reference uri-template json-pointer relative-json-pointer regex'
    .split(' ')
    .map((format): [string, string[]] => [format, []]),
  ['uri', ['uri-reference']],
]);

/** From 2019-09 on, `format` is only a note. */
export function enforcedFormatOf({ keywords: { format }, file }: Subschema): string | undefined {
  return file.draft < 2019 && format !== undefined && ENFORCED.has(format) ? format : undefined;
}

export function isWithinFormat(written: string, read: string): boolean {
  return written === read || ENFORCED.get(written)?.includes(read) === true;
}

/** Undefined for a text too long to try. */
export function hasFormat(format: string, text: string): boolean | undefined {
  if (text.length > MAX_CHECKED_LENGTH) return undefined;
  const formats = (require('ajv-formats/dist/formats.js') as { fullFormats: typeof fullFormats }).fullFormats;
  const rule = formats[format as keyof typeof formats];
  const test = typeof rule === 'object' && 'validate' in rule ? rule.validate : rule;
  return test instanceof RegExp ? test.test(text) : (test as (text: string) => boolean)(text);
}

/** A string in a format, which varies with a number below 1000. */
export function sampleOfFormat(format: string, number: number): string | undefined {
  const twoDigits = (value: number) => String(value).padStart(2, '0');
  const date = `2024-${twoDigits((number % 12) + 1)}-${twoDigits((number % 28) + 1)}`;
  const time = `${twoDigits(number % 24)}:${twoDigits(number % 60)}:00Z`;
  const address = `https://example.com/${number}`;
  return new Map([
    ['date-time', `${date}T${time}`],
    ['date', date],
    ['time', time],
    ['duration', `PT${number}S`],
    ['email', `u${number}@example.com`],
    ['hostname', `h${number}.example.com`],
    ['ipv4', `192.0.2.${number % 256}`],
    ['ipv6', `2001:db8::${number}`],
    ['uri', address],
    ['uri-reference', `/${number}`],
    ['uri-template', `${address}/{id}`],
    ['json-pointer', `/${number}`],
    ['relative-json-pointer', `${number}`],
    ['uuid', `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`],
  ]).get(format);
}
