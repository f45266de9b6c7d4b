import { parsePath } from '@/lib/domain/schema/field-path';
import { listFields } from '@/lib/domain/schema/find-fields';
import type { SchemaModel } from '@/lib/domain/schema/model';

export interface CodeFile {
  path: string;
  text: string;
}

export interface Mention {
  file: string;
  line: number;
  /** The field's name as the code spells it. */
  spelling: string;
  excerpt: string;
}

export interface MentionedField {
  field: string;
  count: number;
  /** The first `limit` of them. */
  mentions: Mention[];
}

const WORD = /[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;
const QUOTED = /"([^"]{1,200})"|'([^']{1,200})'|`([^`]{1,200})`/g;
const ACCESSOR = /^(?:[gG]et|[sS]et|[hH]as|[iI]s|[wW]ith|[cC]lear)(?:_|(?=\p{Lu}))/u;
const GENERATED_ENDING = /(?:List|Count|Map|Bytes|Value|Builder|OrBuilder|OrNull|OrDefault|OrThrow)$/;
const EXCERPT_REACH = 60;
const MAX_PATHS_A_SCHEMA = 10_000;

export function pathsToFind(models: readonly SchemaModel[]): string[] {
  return [...new Set(models.flatMap((model) => listFields(model, MAX_PATHS_A_SCHEMA).map(({ path }) => path)))];
}

/** `total_cents`, `totalCents`, `TOTAL_CENTS` and `total-cents` all fold to one text. */
function fold(name: string): string {
  return name.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
}

/** The names that a word may stand for: itself, what a getter gets, and each operand of `a-b`. */
function readingsOf(word: string): string[] {
  if (word.includes('-')) return [word, ...word.split('-').flatMap(readingsOf)];
  const accessed = word.replace(ACCESSOR, '');
  return accessed === word ? [word] : [word, accessed, accessed.replace(GENERATED_ENDING, '')];
}

/** Where code mentions each field, by the last name of its path. It reads words, not syntax, so it is a suggestion. */
export function findMentions(paths: readonly string[], files: Iterable<CodeFile>, limit: number): MentionedField[] {
  const fields = paths.map((field): MentionedField => ({ field, count: 0, mentions: [] }));
  const byName = new Map<string, MentionedField[]>();
  for (const each of fields) {
    const name = fold(parsePath(each.field).at(-1) ?? '');
    if (name !== '') byName.set(name, [...(byName.get(name) ?? []), each]);
  }

  for (const { path, text } of files) {
    text.split(/\r\n|\r|\n/).forEach((line, index) => {
      const onLine = new Set<MentionedField>();
      const note = (spelling: string, at: number, names: string[]): void => {
        for (const field of names.flatMap((name) => byName.get(fold(name)) ?? [])) {
          if (onLine.has(field)) continue;
          onLine.add(field);
          if (field.count++ >= limit) continue;
          const excerpt = line.slice(Math.max(0, at - EXCERPT_REACH), at + spelling.length + EXCERPT_REACH);
          field.mentions.push({
            file: path,
            line: index + 1,
            spelling,
            excerpt: excerpt.replace(/\p{Cc}/gu, ' ').trim(),
          });
        }
      };
      for (const word of line.matchAll(WORD)) note(word[0], word.index, readingsOf(word[0]));
      // A name with a space or a dot in it can only be spelt in quotes.
      for (const quoted of line.matchAll(QUOTED)) note(quoted[0].slice(1, -1), quoted.index, [quoted[0]]);
    });
  }
  return fields;
}

/** The mentioned fields, less each one that is only the way to a mentioned field beneath it. */
export function suggestUses(fields: readonly MentionedField[]): string[] {
  const mentioned = fields.filter(({ count }) => count > 0).map(({ field }) => field);
  const parents = new Set(
    mentioned.flatMap((path) => [...path.matchAll(/\./g)].map((dot) => path.slice(0, dot.index))),
  );
  return mentioned.filter((path) => !parents.has(path));
}
