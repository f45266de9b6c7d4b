import { constantCase } from 'change-case';
import { ownMember } from '@/lib/domain/formats/json-text';
import type { RawSchema } from '../keywords';
import { matchesRegex } from '../patterns';
import { compareLimit } from './compare-scalars';
import type { Judge } from './judge';
import { nodeOf } from './node-of';
import type { RegistryNode } from './registry-node';
import { defaultExcusesRequired } from './registry-quirks';

/** Objects and arrays have the same rules for what they don't declare, under different words. */
const CONTENT = {
  object: { extra: 'additionalProperties', unevaluated: 'unevaluatedProperties', one: 'PROPERTY' },
  array: { extra: 'additionalItems', unevaluated: 'unevaluatedItems', one: 'ITEM' },
} as const;
type Content = (typeof CONTENT)[keyof typeof CONTENT];

function within({ source }: RegistryNode, raw: RawSchema): RegistryNode {
  return nodeOf(source.child(raw));
}

function requires(node: RegistryNode, name: string): boolean {
  return (node.required ??= new Set(node.keywords.required)).has(name);
}

export function compareObjects(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  const { properties: written = {} } = writer.keywords;
  const { properties: read = {} } = reader.keywords;

  compareLimit('minProperties', writer, reader, judge);
  compareLimit('maxProperties', writer, reader, judge);
  compareExtras(CONTENT.object, writer, reader, judge);

  // Names come before what they hold, since most refusals are found there at little cost.
  const shared: string[] = [];
  for (const name in read) {
    if (judge.isDone) return;
    if (Object.hasOwn(written, name)) shared.push(name);
    else compareAddedProperty(name, within(reader, read[name] ?? true), requires(reader, name), writer, judge);
  }
  for (const name in written) {
    if (judge.isDone) return;
    if (!Object.hasOwn(read, name))
      compareRemoved(CONTENT.object, within(writer, written[name] ?? true), reader, judge, name);
  }
  for (const name of shared) {
    if (judge.isDone) return;
    const property = within(reader, read[name] ?? true);
    if (requires(reader, name) && !requires(writer, name) && !defaultExcusesRequired.excuses(property)) {
      judge.refuse('REQUIRED_ATTRIBUTE_ADDED', "the reader requires it, with no default, and the writer doesn't", name);
    }
    judge.compare(within(writer, written[name] ?? true), property, name);
  }
  if (reader.keywords.dependentRequired ?? reader.keywords.dependentSchemas) compareDependencies(writer, reader, judge);
}

function compareAddedProperty(
  name: string,
  property: RegistryNode,
  isRequired: boolean,
  writer: RegistryNode,
  judge: Judge,
): void {
  const isExcused = defaultExcusesRequired.excuses(property);
  const kind = isRequired ? `REQUIRED_PROPERTY${isExcused ? '_WITH_DEFAULT' : ''}` : 'OPTIONAL_PROPERTY';
  compareAdded(CONTENT.object, writer, property, judge, kind, name);
  if (isRequired && !isExcused && !isOpen(CONTENT.object, writer)) {
    judge.refuse(
      'REQUIRED_PROPERTY_ADDED_TO_UNOPEN_CONTENT_MODEL',
      'the reader requires it, with no default, and the writer lacks it',
      name,
    );
  }
}

function compareDependencies(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  const { dependentRequired: lists = {}, dependentSchemas: schemas = {} } = writer.keywords;
  for (const [name, needed] of Object.entries(reader.keywords.dependentRequired ?? {})) {
    const given = new Set(ownMember(lists, name));
    const lacking = needed.find((each) => !given.has(each));
    if (lacking === undefined) continue;
    const change =
      given.size === 0
        ? 'ADDED'
        : new Set([...needed, ...given]).size === new Set(needed).size
          ? 'EXTENDED'
          : 'CHANGED';
    judge.refuse(
      `DEPENDENCY_ARRAY_${change}`,
      `the reader requires ${lacking} beside it, and the writer doesn't`,
      name,
    );
  }
  for (const [name, schema] of Object.entries(reader.keywords.dependentSchemas ?? {})) {
    const written = ownMember(schemas, name);
    if (written === undefined)
      judge.refuse('DEPENDENCY_SCHEMA_ADDED', 'the reader adds a schema that depends on it', name);
    else judge.compare(within(writer, written), within(reader, schema));
  }
}

export function compareArrays(writer: RegistryNode, reader: RegistryNode, judge: Judge): void {
  for (const limit of ['minItems', 'maxItems', 'minContains', 'maxContains'] as const)
    compareLimit(limit, writer, reader, judge);
  if (reader.keywords.uniqueItems && !writer.keywords.uniqueItems)
    judge.refuse('UNIQUE_ITEMS_ADDED', 'the reader adds uniqueItems');
  compareExtras(CONTENT.array, writer, reader, judge);

  const [items, readItems] = [writer.keywords.items, reader.keywords.items] as (RawSchema | undefined)[];
  if (readItems !== undefined) {
    if (items === undefined) judge.refuse('SCHEMA_ADDED', 'the reader adds a schema for all items');
    else judge.compare(within(writer, items), within(reader, readItems));
  }
  const [written, read] = [writer.keywords.prefixItems ?? [], reader.keywords.prefixItems ?? []];
  for (let index = 0; index < Math.max(written.length, read.length) && !judge.isDone; index++) {
    const [was, is] = [within(writer, written[index] ?? true), within(reader, read[index] ?? true)];
    if (index >= read.length) compareRemoved(CONTENT.array, was, reader, judge);
    else if (index >= written.length) compareAdded(CONTENT.array, writer, is, judge, 'ITEM');
    else judge.compare(was, is);
  }
}

function compareRemoved(
  content: Content,
  member: RegistryNode,
  reader: RegistryNode,
  judge: Judge,
  name?: string,
): void {
  if (isOpen(content, reader)) return;
  const cover = coverOf(content, reader, judge, name);
  const lacks = `the reader doesn't declare ${name === undefined ? "one of the writer's positions" : 'it'}`;
  if (cover && !judge.compare(member, cover, name)) {
    judge.refuse(
      `${content.one}_REMOVED_NOT_COVERED_BY_PARTIALLY_OPEN_CONTENT_MODEL`,
      `${lacks}, and its schema for extras doesn't fit`,
      name,
    );
  } else if (!cover && member.kind !== 'false') {
    judge.refuse(
      `${content.one}_REMOVED_FROM_CLOSED_CONTENT_MODEL`,
      `${lacks}, and its content model is not open`,
      name,
    );
  }
}

function compareAdded(
  content: Content,
  writer: RegistryNode,
  member: RegistryNode,
  judge: Judge,
  kind: string,
  name?: string,
): void {
  const adds = `the reader adds ${name === undefined ? 'a position' : 'it'}`;
  if (isOpen(content, writer)) {
    if (member.kind === 'any') return;
    return judge.refuse(
      `${kind}_ADDED_TO_OPEN_CONTENT_MODEL`,
      `${adds}, and the writer's open content model allows any value there`,
      name,
    );
  }
  const cover = coverOf(content, writer, judge, name);
  if (cover && !judge.compare(cover, member, name)) {
    judge.refuse(
      `${content.one}_ADDED_NOT_COVERED_BY_PARTIALLY_OPEN_CONTENT_MODEL`,
      `${adds}, and the writer's schema for extras allows other values there`,
      name,
    );
  }
}

function isOpen(content: Content, node: RegistryNode): boolean {
  const { keywords } = node;
  return (
    (keywords[content.extra] ?? true) === true &&
    Object.keys(keywords.patternProperties ?? {}).length === 0 &&
    within(node, keywords[content.unevaluated] ?? true).kind === 'any'
  );
}

/** The schema that applies to a property or position which the node doesn't declare. */
function coverOf(content: Content, node: RegistryNode, judge: Judge, name = ''): RegistryNode | undefined {
  const { keywords } = node;
  const matching = Object.entries(keywords.patternProperties ?? {}).filter(([pattern]) => matchesRegex(pattern, name));
  const match = matching.at(matching.length > 1 && judge.takesOtherWay(`two patterns match ${name}`) ? -1 : 0);
  if (match) return within(node, match[1]);
  const extra = keywords[content.extra] ?? true;
  if (extra !== true) return extra === false ? undefined : within(node, extra);
  const unevaluated = within(node, keywords[content.unevaluated] ?? true);
  return unevaluated.kind === 'any' || unevaluated.kind === 'false' ? undefined : unevaluated;
}

function compareExtras(
  { extra, unevaluated }: Content,
  writer: RegistryNode,
  reader: RegistryNode,
  judge: Judge,
): void {
  const written = writer.keywords[extra] ?? true;
  const read = reader.keywords[extra] ?? true;
  if (written !== false && read !== true) {
    if (written === true || read === false) refuseExtras(judge, extra, read === false);
    else judge.compare(within(writer, written), within(reader, read));
  }

  const is = reader.keywords[unevaluated];
  if (is === undefined) return;
  const was = writer.keywords[unevaluated];
  const [before, after] = [within(writer, was ?? true), within(reader, is)];
  if (before.kind === 'false' || (was !== undefined && after.kind === 'any')) return;
  if (before.kind === 'any' || after.kind === 'false') refuseExtras(judge, unevaluated, after.kind === 'false');
  else judge.compare(before, after);
}

function refuseExtras(judge: Judge, keyword: string, isClosed: boolean): void {
  judge.refuse(
    `${constantCase(keyword)}_${isClosed ? 'REMOVED' : 'NARROWED'}`,
    `the reader's ${keyword} allows less than the writer's`,
  );
}
