import { styleText } from 'node:util';
import { toJson } from '@/lib/domain/json';

export interface OutputOptions {
  json?: boolean | undefined;
}

/** Users' text with its control characters replaced, so that it can't steer a terminal. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

const OUR_STYLES = /(\p{Cc}\[\d{1,2}m)/u;

/** Colour, unless the output is piped or NO_COLOR is set. */
export function paint(style: Extract<Parameters<typeof styleText>[0], string>, text: string): string {
  return styleText(style, text, { stream: process.stdout });
}

/** Prints one JSON value under `--json`, and otherwise the text. */
export function print({ json }: OutputOptions, value: unknown, text: () => string): void {
  if (json) return console.log(toJson(value));
  const parts = text().split(OUR_STYLES);
  console.log(parts.map((part, index) => (index % 2 === 1 ? part : plain(part))).join(''));
}

/** Aligns rows of cells into columns; the first row is the heading. */
export function table([heading = [], ...rows]: readonly (readonly string[])[]): string {
  const widths = heading.map((title, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), title.length),
  );
  const line = (row: readonly string[]) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd();
  return [paint('dim', line(heading)), ...rows.map(line)].join('\n');
}
