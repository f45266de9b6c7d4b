import { avro } from '@/lib/domain/formats/avro/avro';

export const field = (name: string, type: unknown, more: object = {}) => ({ name, type, ...more });
export const record = (name: string, fields: object[], more: object = {}) => ({
  type: 'record',
  name,
  fields,
  ...more,
});
export const enumOf = (name: string, symbols: string[], more: object = {}) => ({
  type: 'enum',
  name,
  symbols,
  ...more,
});
export const fixed = (name: string, size: number) => ({ type: 'fixed', name, size });

export const parseAvro = (schema: unknown) => avro.parse({ schema: JSON.stringify(schema) });
export const parsePair = (reader: unknown, writer: unknown) => ({
  reader: parseAvro(reader),
  writer: parseAvro(writer),
});
