import { split } from 'change-case';

export interface Token {
  text: string;
  lower: string;
  /** Set for a figure. */
  number?: number | undefined;
}

const TOKEN =
  /(?:(?<![\w)\]%.])[-−])?(?:0x[\da-f]+|\d+\^-?\d+|\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)|°?[\p{L}_][\p{L}\d_²³]*|[<>!=]=|\.\.+|\n\s*\n|[^\s\-*`"'“”‘’\\#|]/giu;

/** Words, figures and punctuation. Hyphens, quotes and emphasis are layout, and a blank line is a full stop. */
export function tokensOf(text: string): Token[] {
  return (text.match(TOKEN) ?? []).map((match) => tokenOf(match.startsWith('\n') ? '.' : match));
}

/** The words of an identifier, in lower case. */
export function wordsOfName(name: string): string[] {
  return split(name).map((word) => word.toLowerCase());
}

export function tokenOf(text: string): Token {
  return { text, lower: text.toLowerCase(), number: /^[-−]?\d/.test(text) ? figureOf(text) : undefined };
}

function figureOf(text: string): number {
  const [base = 0, exponent = 1] = text.replace('−', '-').replaceAll(',', '').split('^').map(Number);
  return base < 0 ? -((-base) ** exponent) : base ** exponent;
}
