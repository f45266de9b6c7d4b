import type { Attributes, Reserved } from '@/lib/domain/schema/model';
import { findOption, findOptionText, optionText } from './flatten-options';
import type { LinkedField } from './linked';
import { floatOf, integerOf, shortestFloat32 } from './literals';
import type { FieldNode, OptionNode, RangesNode } from './syntax';

/** The lines of comments, without their markers. */
export function commentLines(comments: readonly string[]): string[] {
  return comments.flatMap((comment) => {
    if (comment.startsWith('//')) return comment.replace(/^\/\/+ ?/, '').trimEnd();
    const lines = comment.slice(2, -2).split(/\r\n|\r|\n/);
    const text = lines.map((line) => line.trim().replace(/^\*+ ?/, '')).join('\n');
    return text.trim().split('\n');
  });
}

/** The declared default as JSON text. Registries reprint a number or a symbol with quotes or without. */
export function defaultOf({ node, type }: LinkedField): string | undefined {
  const value = findOption(node.options, 'default');
  if (!value) return undefined;
  const text = optionText(value);
  const family = type.kind === 'scalar' ? type.family : undefined;
  if (family === 'bytes' && value.kind === 'string') {
    return JSON.stringify(Array.from(value.bytes, (byte) => String.fromCharCode(byte)).join(''));
  }
  if (family === 'boolean' && /^(true|false)$/.test(text)) return text;
  if (family === 'integer') return integerOf(text)?.toString() ?? JSON.stringify(text);
  const float = family === 'float' ? floatOf(text) : undefined;
  if (float === undefined) return JSON.stringify(text);
  const rounded = type.name === 'float' ? shortestFloat32(float) : float;
  return JSON.stringify(Number.isFinite(rounded) ? rounded : String(rounded));
}

/** Without the JSON name that protoc writes into a descriptor for every field. */
export function statedOptions({ name, options }: FieldNode): OptionNode[] {
  const jsonName = findOptionText(options, 'json_name');
  const isImplied =
    jsonName !== undefined && jsonName === name.replace(/_+(.?)/g, (_, next: string) => next.toUpperCase());
  return isImplied ? options.filter((option) => option.name[0] !== 'json_name') : options;
}

/** Options that bear on the data. A file's standard ones, such as `java_package`, only steer code generators. */
export function dataOptions(fileOptions: readonly OptionNode[]): OptionNode[] {
  return fileOptions.filter(({ name: [first = ''] }) => first === 'features' || first.startsWith('('));
}

/** In order, with ranges that touch joined. */
export function mergedRanges(nodes: readonly RangesNode[]): Reserved {
  const numbers: [number, number][] = [];
  for (const [from, to] of nodes.flatMap(({ ranges }) => ranges).sort(([a], [b]) => a - b)) {
    const last = numbers.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else numbers.push([from, to]);
  }
  return { numbers, names: [...new Set(nodes.flatMap(({ names }) => names))].sort() };
}

/** Confluent's `doc` option is a doc that survives registration, and so joins the comments. */
export function splitDoc(
  comments: readonly string[],
  options: Attributes,
): { doc: string | undefined; attributes: Attributes } {
  const isDoc = ([name]: [string, string]): boolean => /^confluent\.\w+_meta\.doc$/.test(name);
  const docs = [...options].filter(isDoc).map(([, doc]) => doc);
  const attributes = docs.length === 0 ? options : new Map([...options].filter((option) => !isDoc(option)));
  return { doc: [...commentLines(comments), ...docs].join('\n').trim() || undefined, attributes };
}
