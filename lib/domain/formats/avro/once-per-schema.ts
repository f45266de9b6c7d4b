import type { AvroSchema } from './avro-schema';

/** Remembers what is worked out from a schema, for as long as the schema lives. */
export function oncePerSchema<Value extends object | string>(
  work: (schema: AvroSchema) => Value,
): (schema: AvroSchema) => Value {
  const results = new WeakMap<AvroSchema, Value>();
  return (schema) => {
    let result = results.get(schema);
    if (result === undefined) results.set(schema, (result = work(schema)));
    return result;
  };
}
