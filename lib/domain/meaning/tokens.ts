import { split } from 'change-case';

export interface Token {
  text: string;
  lower: string;
  /** Set for a figure. */
  number?: number | undefined;
}

/** Characters that are read of a text and of a name. */
export const MAX_TEXT = 8000;
const MAX_NAME = 300;

const TOKEN =
  /(?:(?<![\w)\]%.])[-−])?(?:0x[\da-f]+|\d+\^-?\d+|\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)|°?[\p{L}_][\p{L}\d_²³]*|[<>!=]=|\.\.+|\n\s*\n|[^\s\-*`"'“”‘’\\#|]/giu;

/** Words, figures and punctuation. Hyphens, quotes and emphasis are layout, and a blank line is a full stop. */
export function tokensOf(text: string): Token[] {
  return (text.slice(0, MAX_TEXT).match(TOKEN) ?? []).map((match) => tokenOf(match.startsWith('\n') ? '.' : match));
}

/** The words of an identifier, in lower case. */
export function wordsOfName(name: string): string[] {
  return split(name.slice(0, MAX_NAME)).map((word) => word.toLowerCase());
}

export function tokenOf(text: string): Token {
  return { text, lower: text.toLowerCase(), number: /^[-−]?\d/.test(text) ? figureOf(text) : undefined };
}

/** The runs of words that a longer phrase starts with, so that a search for phrases knows when to stop. */
export function openingsOf(phrases: Iterable<string>): Set<string> {
  const openings = new Set<string>();
  for (const phrase of phrases) {
    for (let at = phrase.indexOf(' '); at > 0; at = phrase.indexOf(' ', at + 1)) openings.add(phrase.slice(0, at));
  }
  return openings;
}

function figureOf(text: string): number {
  const [base = 0, exponent = 1] = text.replace('−', '-').replaceAll(',', '').split('^').map(Number);
  return base < 0 ? -((-base) ** exponent) : base ** exponent;
}
