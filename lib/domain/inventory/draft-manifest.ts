import type { Clue, KafkaClues } from './find-kafka-clues';

export interface FoundSchema {
  path: string;
  /** The fields that the code mentions. */
  mentioned: readonly string[];
}

interface Findings {
  service: string;
  team?: string | undefined;
  clues: KafkaClues;
  schemas: readonly FoundSchema[];
}

/**
 * A manifest for a person to finish. A guess at `uses` is left in a comment: a field wrongly left out of it would be
 * called safe to remove.
 */
export function draftManifest({ service, team, clues, schemas }: Findings): string {
  const topics = [...clues.reads, ...clues.writes];
  const schemaOf = (topic: Clue): FoundSchema | undefined => {
    if (topics.length === 1 && schemas.length === 1) return schemas[0];
    const stem = topic.name
      .split(/[^a-z\d]+/i)
      .filter((word) => word.length > 2)
      .at(-1)
      ?.toLowerCase()
      .replace(/s$/, '');
    const named = schemas.filter(({ path }) => stem && path.split('/').at(-1)?.toLowerCase().includes(stem));
    return named.length === 1 ? named[0] : undefined;
  };
  const groupOf = (topic: Clue): Clue | undefined => {
    const [nearest] = clues.groups
      .filter(({ file }) => file === topic.file)
      .sort((a, b) => Math.abs(a.line - topic.line) - Math.abs(b.line - topic.line));
    return nearest ?? (clues.groups.length === 1 ? clues.groups[0] : undefined);
  };
  const entryOf = (topic: Clue, isRead: boolean): string[] => {
    const [schema, group] = [schemaOf(topic), groupOf(topic)];
    return [
      `  - topic: ${cite(topic)}`,
      ...(isRead ? [group ? `    group: ${cite(group)}` : '    # group: its consumer group'] : []),
      schema
        ? `    schema: ${scalar(schema.path)}`
        : '    # schema: a schema file, or else version: a number or latest',
      ...(isRead
        ? [
            `    # uses: [${(schema?.mentioned ?? []).map(scalar).join(', ')}] # check that no field is missing, then switch it on`,
          ]
        : []),
    ];
  };
  const section = (key: string, found: readonly Clue[]): string[] =>
    found.length === 0
      ? [`${key}: [] # none was found in the code`]
      : [`${key}:`, ...found.flatMap((topic) => entryOf(topic, key === 'reads'))];
  const leftOver = (title: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : ['', `# ${title}:`, ...lines.map((line) => `#   ${line}`)];

  return [
    '# What this service reads and writes. Drafted from its code: check each line before you publish it.',
    `service: ${scalar(service)}`,
    team === undefined ? '# team: the team that owns it' : `team: ${scalar(team)}`,
    ...section('reads', clues.reads),
    ...section('writes', clues.writes),
    ...leftOver('Topics that it may read or write', clues.undecided.map(cite)),
    ...leftOver(
      'Other groups',
      clues.groups.filter((group) => !clues.reads.some((read) => groupOf(read) === group)).map(cite),
    ),
    ...leftOver(
      'Other schema files',
      schemas.filter((each) => !topics.some((topic) => schemaOf(topic) === each)).map(({ path }) => scalar(path)),
    ),
    '',
  ].join('\n');
}

function cite({ name, file, line }: Clue): string {
  return `${scalar(name)} # ${scalar(file)}:${line}`;
}

function scalar(text: string): string {
  return /^[a-z][\w./-]*$/i.test(text) && !/^(true|false|null)$/i.test(text) ? text : JSON.stringify(text);
}
