import { remembered } from '@/lib/domain/remembered';
import type { AvroSchema } from './avro-schema';

export const oncePerSchema: <Value extends object | string>(
  work: (schema: AvroSchema) => Value,
) => (schema: AvroSchema) => Value = remembered;
