import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import { positionAt, SchemaError } from '@/lib/domain/schema/schema-error';
import { integerOf, unescaped } from './literals';
import type { Commented } from './syntax';

const WORD = /\.?[A-Za-z_][\w.]*|\.?\d[\w.]*(?:(?<=[eE])[+-]\d\w*)?/y;
const STRING_STOP = /["'\\\r\n]/g;
const LINE_END = /[\r\n]/g;
const IDENTIFIER = /^[A-Za-z_]\w*$/;
const NAME_FAULT = /^$|(?:^|\.)\d|\.\.|\.$|[^\w.]/;
const LONGEST_QUOTED_TOKEN = 40;

/** Reads `.proto` text a token at a time, and hands each comment to the declaration that it speaks of. */
export class Scanner {
  /** Empty at the end of the text. A string keeps its quotes. */
  token = '';
  start = 0;
  private end = 0;
  /** Line breaks between the token and the comment or token before it. */
  private breaks = 0;
  private comments: { text: string; breaks: number }[] = [];
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly reference: string | undefined,
  ) {
    this.next();
  }

  /** Moves on, and returns the token that it leaves. */
  next(): string {
    const { token, text } = this;
    this.skipToToken();
    WORD.lastIndex = this.start;
    if (WORD.test(text)) this.end = WORD.lastIndex;
    else if (isQuote(text[this.start])) this.end = this.endOfString();
    else this.end = Math.min(this.start + 1, text.length);
    this.token = text.slice(this.start, this.end);
    return token;
  }

  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw this.unexpected(`"${token}"`);
  }

  identifier(what: string): string {
    if (!IDENTIFIER.test(this.token)) throw this.unexpected(what);
    return this.next();
  }

  /** A name with dots, which may have spaces around them. */
  dottedName(what: string): string {
    const { start } = this;
    if (!/^[A-Za-z_.]/.test(this.token)) throw this.unexpected(what);
    const parts = [this.next()];
    while (this.token.startsWith('.') || (parts.at(-1)?.endsWith('.') && /^\w/.test(this.token)))
      parts.push(this.next());
    const name = parts.join('');
    if (NAME_FAULT.test(name)) throw this.error(`Expected ${what}, but found ${described(name)}`, start);
    return name;
  }

  integer(what: string, min: number, max: number): number {
    const { start } = this;
    const sign = this.accept('-') ? -1n : 1n;
    const magnitude = integerOf(this.token);
    if (magnitude === undefined) throw this.unexpected(what);
    const value = sign * magnitude;
    if (value < min || value > max)
      throw this.error(`Expected ${what} from ${min} to ${max}, but found ${value}`, start);
    this.next();
    return Number(value);
  }

  atString(): boolean {
    return isQuote(this.token[0]);
  }

  string(what: string): Uint8Array {
    if (!this.atString()) throw this.unexpected(what);
    const literals: string[] = [];
    while (this.atString()) literals.push(this.next().slice(1, -1));
    return unescaped(literals);
  }

  /** Reads `{ … }`, calling `statement` at the start of each statement in it. */
  block(owner: Commented, statement: () => void): void {
    this.nested(() => {
      this.close('{', owner);
      while (!this.at('}')) {
        if (this.at('')) throw this.unexpected('"}"');
        if (!this.accept(';')) statement();
      }
    });
    this.close('}', owner);
  }

  nested<T>(read: () => T): T {
    // The outermost message is not nested in anything, and the innermost may still hold a oneof or an enum.
    if (this.depth++ > MAX_SCHEMA_DEPTH + 1)
      throw this.error(`The schema is nested more than ${MAX_SCHEMA_DEPTH} levels deep`);
    const result = read();
    this.depth--;
    return result;
  }

  /** Reads the token that ends a declaration or its heading, and gives it the comments before and after. */
  close(token: ';' | '{' | '}', owner: Commented): void {
    this.give(owner, this.comments.length);
    this.expect(token);
    if (this.comments.length > 0) this.give(owner, this.trailingComments(token === ';'));
  }

  unexpected(expected: string): SchemaError {
    return this.error(`Expected ${expected}, but found ${described(this.token)}`);
  }

  error(problem: string, offset = this.start): SchemaError {
    return new SchemaError(problem, positionAt(this.text, offset), this.reference);
  }

  at(token: string): boolean {
    return this.token === token;
  }

  private give(owner: Commented, count: number): void {
    if (count > 0) for (const { text } of this.comments.splice(0, count)) owner.comments.push(text);
  }

  /** As in protoc: those on the same line, and a paragraph right below that a blank line parts from what follows. */
  private trailingComments(takesParagraph: boolean): number {
    const { comments } = this;
    if (this.at('}') || this.at('')) return comments.length;
    const before = (breaks: number): number => {
      const index = comments.findIndex((comment) => comment.breaks >= breaks);
      return index < 0 && this.breaks >= breaks ? comments.length : index;
    };
    return Math.max(0, before(1), takesParagraph ? before(2) : 0);
  }

  private skipToToken(): void {
    const { text } = this;
    let offset = this.end;
    this.breaks = 0;
    while (offset < text.length) {
      const character = text.charAt(offset);
      if (character === '/' && (text[offset + 1] === '/' || text[offset + 1] === '*')) {
        const end = this.endOfComment(offset);
        this.comments.push({ text: text.slice(offset, end), breaks: this.breaks });
        this.breaks = 0;
        offset = end;
      } else if (character === ' ' || character.trim() === '') {
        offset++;
        if (character === '\n' || (character === '\r' && text[offset] !== '\n')) this.breaks++;
      } else break;
    }
    this.start = offset;
  }

  private endOfComment(start: number): number {
    if (this.text[start + 1] === '/') {
      LINE_END.lastIndex = start;
      return LINE_END.test(this.text) ? LINE_END.lastIndex - 1 : this.text.length;
    }
    const end = this.text.indexOf('*/', start + 2);
    if (end < 0) throw this.error('This comment is never closed', start);
    return end + 2;
  }

  private endOfString(): number {
    STRING_STOP.lastIndex = this.start + 1;
    for (;;) {
      const stop = STRING_STOP.exec(this.text)?.[0];
      if (stop === this.text[this.start]) return STRING_STOP.lastIndex;
      if (stop === '\\') STRING_STOP.lastIndex++;
      else if (!isQuote(stop)) throw this.error('This string is never closed');
    }
  }
}

function isQuote(character: string | undefined): boolean {
  return character === '"' || character === "'";
}

function described(token: string): string {
  if (token === '') return 'the end of the file';
  const shown = token.length > LONGEST_QUOTED_TOKEN ? `${token.slice(0, LONGEST_QUOTED_TOKEN)}…` : token;
  return isQuote(token[0]) ? shown : `"${shown}"`;
}
