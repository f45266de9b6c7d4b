import type { SchemaType } from './model';
import { isNull } from './nullability';

const MAX_DEPTH = 3;
const MAX_BRANCHES = 5;

/** A type in a few words: `long (timestamp-millis)`, `array of Line`, `string or null`. */
export function describeType(type: SchemaType): string {
  return describe(type, 0);
}

/** A named type's name without its namespace or package. */
export function shortName(fullName: string): string {
  return fullName.slice(fullName.lastIndexOf('.') + 1);
}

function describe(type: SchemaType, depth: number): string {
  const words = depth > MAX_DEPTH ? '…' : describeShape(type, depth);
  const logical = type.logicalType === undefined ? words : shortName(type.logicalType);
  return logical === words ? words : `${words} (${logical})`;
}

function describeShape(type: SchemaType, depth: number): string {
  switch (type.kind) {
    case 'scalar':
      return type.name;
    case 'record':
      return shortName(type.name) || 'object';
    case 'enum':
      return `enum ${shortName(type.name)}`.trim();
    case 'array':
      return `array of ${describeMember(type.items, depth)}`;
    case 'map':
      return type.keys.kind === 'scalar' && type.keys.family === 'string'
        ? `map of ${describeMember(type.values, depth)}`
        : `map from ${describeMember(type.keys, depth)} to ${describeMember(type.values, depth)}`;
    case 'union': {
      const values = type.branches.filter((branch) => !isNull(branch));
      const words = values.slice(0, MAX_BRANCHES).map((branch) => describe(branch, depth + 1));
      if (values.length > MAX_BRANCHES) words.push(`${values.length - MAX_BRANCHES} more`);
      if (values.length < type.branches.length) words.push('null');
      return words.join(' or ') || 'nothing';
    }
  }
}

function describeMember(type: SchemaType, depth: number): string {
  const words = describe(type, depth + 1);
  return type.kind === 'union' && type.branches.length > 1 ? `(${words})` : words;
}
