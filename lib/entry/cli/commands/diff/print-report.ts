import type { Judgement } from '@/lib/domain/compatibility/judge-change';
import { escaped, inlineCode } from '@/lib/entry/cli/markdown';
import { paint, print, type OutputOptions } from '@/lib/entry/cli/output';

export interface ReportOptions extends OutputOptions {
  markdown?: boolean;
}

export interface Item {
  /** `+`, `−`, `✓`. */
  mark?: string;
  /** A field's path, or a file. */
  label?: string;
  text: string;
  details?: { text: string; code?: string }[];
}

/** One report, for a terminal or a pull request. A section with nothing in it is left out. */
export interface Report {
  judgement: Judgement;
  /** Lines to keep in columns. */
  grid?: string[];
  sections: { title: string; items: Item[] }[];
}

const COLOURS = { blocked: 'red', 'needs-review': 'yellow', safe: 'green' } as const;

/** `json` is only worked out where it is asked for, and so is the report. */
export function printReport(options: ReportOptions, json: () => unknown, report: () => Report): void {
  print(options, options.json && json(), () => (options.markdown ? asMarkdown : asText)(report()));
}

function asText({ judgement, grid, sections }: Report): string {
  return [
    `${paint(COLOURS[judgement.verdict], `${judgement.word}:`)} ${judgement.summary}.`,
    ...(grid ? [grid.join('\n')] : []),
    ...sections
      .filter(({ items }) => items.length > 0)
      .map(({ title, items }) => [paint('bold', title), ...items.flatMap(textLines)].join('\n')),
  ].join('\n\n');
}

function textLines({ mark = ' ', label, text, details = [] }: Item): string[] {
  return [
    `  ${mark} ${label ? `${paint('cyan', label)}: ` : ''}${text}`,
    ...details.map((detail) => `      ${detail.text}${detail.code === undefined ? '' : ` ${detail.code}`}`),
  ];
}

function asMarkdown({ judgement, grid, sections }: Report): string {
  return [
    `### ${judgement.word}: ${escaped(judgement.summary)}`,
    ...(grid ? [['```text', ...grid, '```'].join('\n')] : []),
    ...sections
      .filter(({ items }) => items.length > 0)
      .flatMap(({ title, items }) => [`#### ${escaped(title)}`, items.flatMap(markdownLines).join('\n')]),
  ].join('\n\n');
}

function markdownLines({ mark, label, text, details = [] }: Item): string[] {
  return [
    `- ${mark ? `${escaped(mark)} ` : ''}${label ? `${inlineCode(label)}: ` : ''}${escaped(text)}`,
    ...details.map((detail) => `  - ${escaped(detail.text.trim())}${detail.code ? ` ${inlineCode(detail.code)}` : ''}`),
  ];
}
