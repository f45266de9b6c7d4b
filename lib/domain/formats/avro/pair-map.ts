import type { AvroType } from './avro-type';

/** A map whose key is a reader's type and a writer's. */
export class PairMap<Value> {
  private readonly byReader = new Map<AvroType, Map<AvroType, Value>>();

  get(reader: AvroType, writer: AvroType): Value | undefined {
    return this.byReader.get(reader)?.get(writer);
  }

  set(reader: AvroType, writer: AvroType, value: Value): Value {
    const byWriter = this.byReader.get(reader);
    if (byWriter) byWriter.set(writer, value);
    else this.byReader.set(reader, new Map<AvroType, Value>().set(writer, value));
    return value;
  }
}
