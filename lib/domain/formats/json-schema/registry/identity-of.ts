import { sha256 } from '@/lib/domain/hash';
import { remembered } from '@/lib/domain/remembered';
import type { JsonValue } from '@/lib/domain/formats/json-text';
import { isKnownIn, KEYWORDS, mapSchemas, type Keyword, type RawSchema } from '../keywords';
import { symbolsOf } from './compare-scalars';
import { nodeOf } from './node-of';
import type { RegistryNode } from './registry-node';
import { spelt } from './spelt';

/** The formats that the old loader keeps. It forgets any other, and the new one forgets them all. */
const KEPT_FORMAT =
  /^(?:date-time|date|time|email|hostname|ipv[46]|uri(?:-reference|-template)?|(?:relative-)?json-pointer|regex|duration)$/;
const FORGOTTEN_BY_NEW_LOADER = new Set(['deprecated', 'readOnly', 'writeOnly', '$anchor', '$id']);
const KEYWORDS_OF_KIND: Partial<Record<string, readonly string[]>> = {
  const: ['const'],
  not: ['not'],
  conditional: ['if', 'then', 'else'],
  ref: ['$ref'],
};
const MAX_UNHASHED = 200;

/** Equal for two branches that the registry counts as one: those that it prints alike, annotations included. */
export const identityOf: (node: RegistryNode) => string = remembered((node) => {
  const branches = node.branches?.map(identityOf);
  const symbols = node.kind === 'enum' ? [...symbolsOf(node)] : undefined;
  const members = [
    node.kind,
    node.source.raw === true,
    node.type,
    ,
    node.joinsParts ? branches?.sort() : branches,
    symbols,
  ];
  const text = JSON.stringify([
    ...members,
    ownKeywords(node).map((key) => [key, valueOf(node, key)]),
    annotationsOf(node),
  ]);
  return text.length > MAX_UNHASHED ? sha256(text) : text;
});

/** Whether a node, or any that is written within it, is of some sort. */
export function someWithin(node: RegistryNode, isWanted: (node: RegistryNode) => boolean): boolean {
  const nodes = [node];
  for (const each of nodes) {
    if (isWanted(each)) return true;
    for (const branch of each.branches ?? []) nodes.push(branch);
    for (const key of ownKeywords(each)) mapNodes(each, key, (inner) => nodes.push(inner));
  }
  return false;
}

function ownKeywords({ kind, keywords }: RegistryNode): Keyword[] {
  const isOwn = (key: Keyword) => KEYWORDS.get(key)?.family === kind || KEYWORDS_OF_KIND[kind]?.includes(key);
  const saysNothing = (key: Keyword, value: JsonValue | undefined) =>
    value === undefined ||
    value === (key === 'uniqueItems' ? false : key.startsWith('additional') ? true : undefined) ||
    (key === 'format' && !KEPT_FORMAT.test(value as string)) ||
    ((key === 'required' || key === 'properties') && Object.keys(value ?? {}).length === 0);
  return (Object.keys(keywords) as Keyword[]).filter((key) => isOwn(key) && !saysNothing(key, keywords[key])).sort();
}

function mapNodes<Mapped>(
  { source, keywords }: RegistryNode,
  key: Keyword,
  map: (node: RegistryNode) => Mapped,
): unknown {
  return mapSchemas(KEYWORDS.get(key)?.holds, keywords[key], (raw) => map(nodeOf(source.child(raw as RawSchema))));
}

function valueOf(node: RegistryNode, key: Keyword): unknown {
  const { source } = node;
  const holds = KEYWORDS.get(key)?.holds;
  if (key === 'const' || KEYWORDS.get(key)?.family === 'number') return spelt(source, source.json, key);
  const value = mapNodes(node, key, identityOf);
  return holds === 'schema map' || holds === 'name lists'
    ? Object.entries(value ?? {}).sort(([a], [b]) => (a < b ? -1 : 1))
    : value;
}

function annotationsOf({ source, isOutermost, kind, hasDefault }: RegistryNode): string[] {
  const draft = source.file.registryDraft;
  const isOld = draft < 2019;
  if (!isOutermost) return [];
  const isKept = (key: string): boolean => {
    const facts = KEYWORDS.get(key);
    if (key === 'default') return hasDefault;
    if (facts) return !isKnownIn(isOld ? draft : 2020, facts);
    return isOld || !FORGOTTEN_BY_NEW_LOADER.has(key);
  };
  const keys = kind === 'ref' ? [] : Object.keys(source.json).filter(isKept);
  return keys.sort().map((key) => `${key}:${spelt(source, source.json, key)}`);
}
