import type { CodeFile } from './find-mentions';

/** A name that a repository's code or settings give, and where. */
export interface Clue {
  name: string;
  file: string;
  line: number;
}

export interface KafkaClues {
  groups: Clue[];
  reads: Clue[];
  writes: Clue[];
  /** Topics of which nothing nearby says whether they are read or written. */
  undecided: Clue[];
}

const MAX_LINE_LENGTH = 500;
const LINES_OF_CONTEXT = 4;
const SETTINGS_FILE = /\.(properties|ya?ml|conf|ini|toml|env)(\.\w+)?$/i;
const GROUP_KEY = /(?:group[._-]?id|application[._-]?id|consumer[._-]?group)(?:_config)?["']?\s*[:=,(]\s*/i;
const TOPIC_KEY =
  /(?:topics?(?:[._-]?name)?["']?\s*[:=]|(?:subscribe\w*|KafkaConsumer|\.stream|\.table|\.to|\.produce|ProducerRecord(?:<[^(]*>)?|kafkaTemplate\.send|producer\.send)\()\s*/i;
const LIST_OPENING = /^(?:(?:List\.of|Arrays\.asList|Collections\.singleton(?:List)?|listOf)\(|\[\]string|[[{\s])*/;
const QUOTED_NAMES = /\s*["']([\w.-]+)["']\s*,?/gy;
const BARE_NAMES = /\s*([\w.-]+)\s*(?:,|\]|$|#.*)/gy;
const READING = /consum|subscribe|listener|\.stream\(|\.table\(|reader|sink|input|inbound/i;
const WRITING = /produc|\.send\(|\.to\(|publish|writer|output|outbound/i;

/** Looks for literal group and topic names in the usual clients' calls and settings. */
export function findKafkaClues(files: Iterable<CodeFile>): KafkaClues {
  const clues: KafkaClues = { groups: [], reads: [], writes: [], undecided: [] };
  for (const { path, text } of files) {
    const lines = text.split(/\r\n|\r|\n/).map((line) => line.slice(0, MAX_LINE_LENGTH));
    lines.forEach((line, index) => {
      if (/^\s*(#|\/\/|\*)/.test(line)) return;
      const cluesAfter = (key: RegExp): Clue[] =>
        namesAfter(key, line, SETTINGS_FILE.test(path)).map((name) => ({ name, file: path, line: index + 1 }));
      clues.groups.push(...cluesAfter(GROUP_KEY).slice(0, 1));
      const topics = cluesAfter(TOPIC_KEY).slice(0, /\.send\(|\.produce\(|ProducerRecord/.test(line) ? 1 : undefined);
      if (topics.length > 0) clues[directionAt(lines, index)].push(...topics);
    });
  }
  const decided = new Set([...clues.reads, ...clues.writes].map(({ name }) => name));
  const undecided = clues.undecided.filter(({ name }) => !decided.has(name));
  return {
    groups: distinct(clues.groups),
    reads: distinct(clues.reads),
    writes: distinct(clues.writes),
    undecided: distinct(undecided),
  };
}

function namesAfter(key: RegExp, line: string, allowsBare: boolean): string[] {
  const found = key.exec(line);
  if (!found) return [];
  const rest = line.slice(found.index + found[0].length).replace(LIST_OPENING, '');
  if (/^topics?\s*:/.test(rest)) return namesAfter(key, rest, allowsBare);
  const names = [...rest.matchAll(allowsBare && !/^["']/.test(rest) ? BARE_NAMES : QUOTED_NAMES)];
  return names.flatMap(([, name]) => name ?? []);
}

/** The nearest line that says which it is decides. */
function directionAt(lines: readonly string[], index: number): 'reads' | 'writes' | 'undecided' {
  for (const line of lines.slice(Math.max(0, index - LINES_OF_CONTEXT), index + 1).reverse()) {
    const unquoted = line.replace(/"[^"]*"|'[^']*'/g, '');
    if (WRITING.test(unquoted) !== READING.test(unquoted)) return READING.test(unquoted) ? 'reads' : 'writes';
  }
  return 'undecided';
}

function distinct(clues: readonly Clue[]): Clue[] {
  return [...new Map(clues.toReversed().map((clue) => [clue.name, clue])).values()].reverse();
}
