import { parse } from 'yaml';
import type { Schema } from '@/lib/domain/formats/format';
import { avro, fieldGist, gistOf, json, proto } from './findings.fixture';

/** Each takes a record's fields: in YAML's flow style, or as Protobuf writes them. */
const FORMATS: Partial<Record<string, (fields: string) => Schema>> = {
  AVRO: (fields) => avro(...(parse(`[${fields}]`) as object[])),
  JSON: (fields) => json(parse(`{${fields}}`) as object),
  PROTOBUF: (fields) => proto(fields.replaceAll('*/', '*/\n')),
  PROTO2: (fields) => proto(fields, 'proto2'),
};

/** After its label, a line is a format and two sets of fields, or a field's name (`old > new`) and two docs. */
export function gistOfCase(line: string): string[] {
  const [head = '', before = '', after = ''] = line
    .replace(/^\S+/, '')
    .split('|')
    .map((part) => part.trim());
  const schemaOf = FORMATS[head];
  if (schemaOf) return gistOf(schemaOf(before), schemaOf(after));
  const [name = '', newName = name] = head.split(' > ');
  const [then, now] = [
    { name, doc: before },
    { name: newName, doc: after },
  ];
  return fieldGist(then, now);
}
