import { LosslessNumber } from 'lossless-json';
import { isExactObject, type ExactJson, type ExactObject } from '@/lib/domain/formats/json-text';
import { branchLabel, type AvroType, type AvroUnion } from './avro-type';

// Records are in Avro's JSON encoding, as its console tools take them: bytes are a string with one character for each,
// and a union's value, unless it is null, is an object with one key, which names the branch.

/** None, for anything but an object. */
export function membersOf(value: ExactJson): ExactObject {
  return isExactObject(value) ? value : {};
}

/** A union's value in Avro's JSON encoding. */
export function inBranch(branch: AvroType, value: ExactJson): ExactJson {
  return branch.kind === 'null' ? null : { [branchLabel(branch)]: value };
}

/** The branch that a union's value is in, and the value within it. */
export function outOfBranch(
  union: AvroUnion,
  value: ExactJson,
): { branch: AvroType; index: number; value: ExactJson } | undefined {
  const [entry, extra] = value === null ? [['null', null] as const] : Object.entries(membersOf(value));
  if (!entry || extra) return undefined;
  const index = union.branches.findIndex((branch) => branchLabel(branch) === entry[0]);
  const branch = union.branches[index];
  return branch && { branch, index, value: entry[1] ?? null };
}

export function fromLong(value: bigint): ExactJson {
  return Number.isSafeInteger(Number(value)) ? Number(value) : new LosslessNumber(String(value));
}

/** JSON has no number for NaN and the infinities, so they are strings. */
export function fromFloat(value: number): ExactJson {
  return Number.isFinite(value) ? value : String(value);
}

export function toFloat(value: ExactJson): number | undefined {
  if (value instanceof LosslessNumber) return Number(value.value);
  const isNumber = typeof value === 'number' || value === 'NaN' || value === 'Infinity' || value === '-Infinity';
  return isNumber ? Number(value) : undefined;
}
