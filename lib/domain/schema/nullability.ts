import type { SchemaType } from './model';

export function isNull(type: SchemaType): boolean {
  return type.kind === 'scalar' && type.family === 'null';
}

export function isNullable(type: SchemaType): boolean {
  return isNull(type) || (type.kind === 'union' && type.branches.some(isNull));
}

/** The type less its null branch. A union with one branch left is that branch. */
export function withoutNull(type: SchemaType): SchemaType {
  if (type.kind !== 'union') return type;
  const branches = type.branches.filter((branch) => !isNull(branch));
  if (branches.length === 1 && branches[0]) return branches[0];
  return branches.length === type.branches.length ? type : { ...type, branches };
}
