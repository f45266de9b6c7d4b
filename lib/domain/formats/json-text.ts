import { parseTree, printParseErrorCode, stripComments, visit, type Node } from 'jsonc-parser';
import { LosslessNumber, stringify } from 'lossless-json';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import { positionAt, SchemaError } from '@/lib/domain/schema/schema-error';
import { checkSize } from './check-size';

export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;
export interface JsonObject {
  [key: string]: JsonValue | undefined;
}
export type JsonContainer = JsonObject | JsonValue[];

/** JSON in which a number that a double would round is kept as its digits. */
export type ExactJson = null | boolean | number | string | LosslessNumber | ExactJson[] | ExactObject;
export interface ExactObject {
  [key: string]: ExactJson | undefined;
}

interface JsonTextOptions {
  /** The name of the reference that this text is, for errors. */
  reference?: string | undefined;
  allowComments?: boolean;
}

/** One level of types takes up to four of JSON, and a default lies deeper still. Formats count their own levels. */
const MAX_JSON_DEPTH = MAX_SCHEMA_DEPTH * 5;
export const TOO_DEEP = `The schema is nested more than ${MAX_SCHEMA_DEPTH} levels deep`;

const SYNTAX_PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'unexpected text',
  InvalidNumberFormat: 'a malformed number',
  PropertyNameExpected: 'expected a property name in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected ":"',
  CommaExpected: 'expected ","',
  CloseBraceExpected: 'expected "}"',
  CloseBracketExpected: 'expected "]"',
  EndOfFileExpected: 'text follows the end of the document',
  InvalidCommentToken: 'comments are not allowed',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: 'a string is not closed',
  UnexpectedEndOfNumber: 'a malformed number',
};

export function isJsonObject(value: JsonValue | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isExactObject(value: ExactJson | undefined): value is ExactObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber);
}

/** A member of an object whose keys are the user's, where `constructor` must not find the prototype's. */
export function ownMember<T>(object: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function stringifyJson(value: ExactJson, indent?: number): string {
  return stringify(value, undefined, indent) ?? 'null';
}

/**
 * A JSON document, read by `JSON.parse`. Positions and a number's own digits need a far slower parser, which runs only
 * once one of them is asked for. A place is given as an object or array of `value`, and a key in it.
 */
export class JsonText {
  readonly value: JsonValue;
  private readonly text: string;
  private places: Map<JsonContainer, { node: Node; members: Map<string, Node> }> | undefined;

  /** Throws `SchemaError`. */
  constructor(
    text: string,
    private readonly options: JsonTextOptions = {},
  ) {
    this.text = text.startsWith('\uFEFF') ? text.slice(1) : text;
    checkSize(this.text, options.reference);
    this.value = this.parse();
    if (mayBeTooDeep(this.text) && isDeeperThan(this.value, MAX_JSON_DEPTH)) throw this.firstProblem();
  }

  /** An error that points at a member, at the container if it has no such member, or else at the start. */
  error(problem: string, container?: JsonContainer, key?: string | number): SchemaError {
    const offset = container && this.nodeAt(container, key)?.offset;
    return this.errorAt(problem, offset ?? Math.max(0, this.text.search(/\S/)));
  }

  /** A member just as it was written, which tells `1` from `1.0`. */
  spelling(container: JsonContainer, key: string | number): string {
    const node = this.nodeAt(container, key);
    return node ? this.text.slice(node.offset, node.offset + node.length) : '';
  }

  /** A copy of a member with no integer rounded, and its objects' keys sorted. */
  exact(container: JsonContainer, key: string | number): ExactJson {
    return this.exactCopy(memberOf(container, key) ?? null, () => this.spelling(container, key));
  }

  /** The whole document, likewise. */
  exactValue(): ExactJson {
    return this.exactCopy(this.value, () => stripComments(this.text).trim());
  }

  private exactCopy(value: JsonValue, spelling: () => string): ExactJson {
    if (Array.isArray(value)) return value.map((_, index) => this.exact(value, index));
    if (isJsonObject(value)) {
      const names = Object.keys(value).sort();
      return Object.fromEntries(names.map((name) => [name, this.exact(value, name)]));
    }
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    const digits = spelling();
    return /^-?\d+$/.test(digits) || !Number.isFinite(value) ? new LosslessNumber(digits) : value;
  }

  private parse(): JsonValue {
    try {
      return JSON.parse(this.text) as JsonValue;
    } catch {
      const hasComments = this.options.allowComments === true && this.text.includes('/');
      try {
        if (hasComments) return JSON.parse(stripComments(this.text, ' ')) as JsonValue;
      } catch {
        // The comments were not the cause.
      }
      throw this.firstProblem();
    }
  }

  private firstProblem(): unknown {
    let depth = 0;
    const enter = (offset: number): void => {
      if (++depth > MAX_JSON_DEPTH) throw this.errorAt(TOO_DEEP, offset);
    };
    const leave = (): void => void depth--;
    const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number): never => {
      const problem = SYNTAX_PROBLEMS[printParseErrorCode(code)] ?? 'a string holds a bad escape or control character';
      throw this.errorAt(`Not valid JSON: ${problem}`, offset);
    };
    try {
      const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError };
      visit(this.text, visitor, { disallowComments: this.options.allowComments !== true });
    } catch (error) {
      return error;
    }
    return this.errorAt('Not valid JSON', 0);
  }

  private errorAt(problem: string, offset: number): SchemaError {
    return new SchemaError(problem, positionAt(this.text, offset), this.options.reference);
  }

  private nodeAt(container: JsonContainer, key?: string | number): Node | undefined {
    if (!this.places) {
      this.places = new Map();
      this.locate(this.value, parseTree(this.text));
    }
    const place = this.places.get(container);
    return (key === undefined ? undefined : place?.members.get(String(key))) ?? place?.node;
  }

  private locate(value: JsonValue | undefined, node: Node | undefined): void {
    if (typeof value !== 'object' || value === null || !node) return;
    // Of two members with one key the last counts, as it does for `JSON.parse`.
    const members = new Map<string, Node>();
    node.children?.forEach((child, index) => {
      const [name, member] = child.type === 'property' ? (child.children ?? []) : [undefined, child];
      if (member) members.set(String(name ? name.value : index), member);
    });
    this.places?.set(value, { node, members });
    for (const [key, member] of members) this.locate(memberOf(value, key), member);
  }
}

function memberOf(container: JsonContainer, key: string | number): JsonValue | undefined {
  return Array.isArray(container) ? container[Number(key)] : ownMember(container, String(key));
}

/** Counting brackets is many times quicker than walking the value, and clears nearly every schema. */
function mayBeTooDeep(text: string): boolean {
  if (text.length <= MAX_JSON_DEPTH * 2) return false;
  let count = 0;
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at !== -1; at = text.indexOf(bracket, at + 1)) {
      if (++count > MAX_JSON_DEPTH) return true;
    }
  }
  return false;
}

function isDeeperThan(value: JsonValue | undefined, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (isDeeperThan(member, levels - 1)) return true;
  }
  return false;
}
