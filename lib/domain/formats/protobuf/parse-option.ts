import type { Scanner } from './scanner';
import type { OptionNode, OptionValue } from './syntax';

/** `name = value`, as it follows the word `option` or stands in brackets. */
export function parseOption(scanner: Scanner): OptionNode {
  const name: string[] = [];
  do {
    if (scanner.accept('(')) {
      name.push(`(${scanner.dottedName("an option's name")})`);
      scanner.expect(')');
    } else if (/^[A-Za-z_.]/.test(scanner.token)) {
      for (const part of scanner.next().split('.')) if (part !== '') name.push(part);
    } else throw scanner.unexpected("an option's name");
  } while (/^[.(]/.test(scanner.token));
  if (name.length === 0) throw scanner.unexpected("an option's name");
  scanner.expect('=');
  return { name, value: parseValue(scanner) };
}

export function parseBracketedOptions(scanner: Scanner): OptionNode[] {
  return scanner.accept('[') ? parseUntil(scanner, ']', parseOption) : [];
}

function parseValue(scanner: Scanner): OptionValue {
  if (scanner.atString()) return { kind: 'string', bytes: scanner.string('a string') };
  if (scanner.accept('[')) return { kind: 'list', items: scanner.nested(() => parseUntil(scanner, ']', parseValue)) };
  if (scanner.at('{') || scanner.at('<')) {
    const closer = scanner.next() === '{' ? '}' : '>';
    return { kind: 'message', entries: scanner.nested(() => parseUntil(scanner, closer, parseEntry)) };
  }
  const sign = scanner.accept('-') ? '-' : '';
  scanner.accept('+');
  if (!/^\.?\w/.test(scanner.token)) throw scanner.unexpected('a value');
  return { kind: 'word', text: sign + scanner.next() };
}

/** One field of a message in Protobuf's text format. */
function parseEntry(scanner: Scanner): OptionNode {
  let name: string;
  if (scanner.accept('[')) {
    name = scanner.dottedName("an extension's name");
    while (scanner.accept('/')) name += `/${scanner.dottedName('a type')}`;
    scanner.expect(']');
    name = `(${name})`;
  } else name = scanner.identifier("a field's name");
  scanner.accept(':');
  return { name: [name], value: parseValue(scanner) };
}

function parseUntil<T>(scanner: Scanner, closer: string, parseItem: (scanner: Scanner) => T): T[] {
  const items: T[] = [];
  while (!scanner.accept(closer)) {
    items.push(parseItem(scanner));
    const isSeparated = scanner.accept(',') || closer !== ']';
    if (closer !== ']') scanner.accept(';');
    if (!isSeparated && !scanner.at(']')) throw scanner.unexpected('"," or "]"');
  }
  return items;
}
