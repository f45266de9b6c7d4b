import { LosslessNumber } from 'lossless-json';
import type { ExactJson, ExactObject } from '@/lib/domain/formats/json-text';
import { branchLabel, type AvroType } from './avro-type';

// Records are in Avro's JSON encoding, as its console tools take them: bytes are a string with one character for each,
// and a union's value, unless it is null, is an object with one key, which names the branch.

/** None, for anything but an object. */
export function membersOf(value: ExactJson): ExactObject {
  return typeof value === 'object' && value && !Array.isArray(value) && !(value instanceof LosslessNumber) ? value : {};
}

/** A union's value in Avro's JSON encoding. */
export function inBranch(branch: AvroType, value: ExactJson): ExactJson {
  return branch.kind === 'null' ? null : { [branchLabel(branch)]: value };
}
