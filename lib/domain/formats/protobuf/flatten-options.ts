import { NO_ATTRIBUTES, type Attributes } from '@/lib/domain/schema/model';
import { floatOf, integerOf, textOf } from './literals';
import type { Scope } from './scope';
import type { OptionNode, OptionValue } from './syntax';

/**
 * Options by dotted name, in order of name, and the same however they were spelt: `(a).b = 0x10` is `(pkg.a) = {b: 16}`.
 * With a scope, extensions get their full names.
 */
export function flattenOptions(options: readonly OptionNode[], scope?: Scope): Attributes {
  if (options.length === 0) return NO_ATTRIBUTES;
  const values = new Map<string, string[]>();

  function addEntries(prefix: string, entries: readonly OptionNode[]): void {
    for (const { name, value } of entries) add(prefix + name.map((part) => fullName(part, scope)).join('.'), value);
  }

  function add(path: string, value: OptionValue): void {
    if (value.kind === 'list') for (const item of value.items) add(path, item);
    else if (value.kind === 'message' && value.entries.length > 0) {
      const key = findOption(value.entries, 'key');
      const mapped = findOption(value.entries, 'value');
      if (key && mapped && value.entries.length === 2) add(`${path}.${optionText(key)}`, mapped);
      else addEntries(`${path}.`, value.entries);
    } else {
      const list = values.get(path) ?? [];
      list.push(optionText(value));
      values.set(path, list);
    }
  }

  addEntries('', options);
  const sorted = [...values].sort(([a], [b]) => (a < b ? -1 : 1));
  return new Map(sorted.map(([path, list]) => [path, list.length > 1 ? JSON.stringify(list) : list.join()]));
}

export function findOption(options: readonly OptionNode[], name: string): OptionValue | undefined {
  return options.findLast((option) => option.name.length === 1 && option.name[0] === name)?.value;
}

export function findOptionText(options: readonly OptionNode[], name: string): string | undefined {
  const value = findOption(options, name);
  return value && optionText(value);
}

export function optionText(value: OptionValue): string {
  if (value.kind === 'string') return textOf(value.bytes);
  if (value.kind !== 'word') return '{}';
  return /\d/.test(value.text) ? String(integerOf(value.text) ?? floatOf(value.text) ?? value.text) : value.text;
}

function fullName(part: string, scope: Scope | undefined): string {
  if (!part.startsWith('(')) return part;
  const name = part.slice(1, -1);
  return scope?.findExtension(name) ?? name.replace(/^\./, '');
}
