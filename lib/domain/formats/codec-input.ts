import { Failure } from '@/lib/domain/failure';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { JsonText, type ExactJson } from './json-text';

/** Codec libraries recurse for each level, and avsc passes each of a record's fields as an argument. */
export function withinStack<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new Failure('too-large', 'The record or its schema is too deep or too wide to encode or decode.', { cause });
  }
}

export function parseRecord(record: string): ExactJson {
  try {
    return new JsonText(record).exactValue();
  } catch (cause) {
    if (!(cause instanceof SchemaError)) throw cause;
    throw new Failure('bad-input', `The record can't be read. ${cause.message.replace('The schema', 'It')}.`, {
      cause,
    });
  }
}
