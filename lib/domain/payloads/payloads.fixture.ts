import type { Contract } from '@/lib/domain/contracts/contract';
import { codecs } from '@/lib/domain/formats/codecs';
import type { Schema } from '@/lib/domain/formats/format';
import { parseSchema } from '@/lib/domain/formats/formats';
import type { Finding } from '@/lib/domain/meaning/finding';
import type { KeyUse } from './checks/check-identity';
import type { PayloadCheck } from './checks/payload-check';
import { runChecks } from './checks/run-checks';
import { generatePayloads } from './generate-payloads';
import { type Payload, readPayload } from './payload';

export function avro(...fields: object[]): Schema {
  return parseSchema('AVRO', { schema: JSON.stringify({ type: 'record', name: 'shop.Order', fields }) });
}

export function proto(fields: string, more = ''): Schema {
  return parseSchema('PROTOBUF', { schema: `syntax = "proto3"; package shop; message Order { ${fields} } ${more}` });
}

export function json(properties: object, more: object = {}): Schema {
  return parseSchema('JSON', { schema: JSON.stringify({ type: 'object', properties, ...more }) });
}

/** As if it had come from the log. */
export function real(schema: Schema, record: string): Payload {
  const body = codecs[schema.format].encode(schema, record);
  return {
    schema,
    body,
    value: readPayload({ schema, body }, schema),
    position: { topic: 'orders', partition: 0, offset: '7' },
  };
}

interface Options {
  contract?: Contract;
  keyUse?: KeyUse;
  payloads?: Payload[];
  oldest?: Schema;
  findings?: Finding[];
}

export function checksOf(
  before: Schema,
  after: Schema,
  { contract = {}, keyUse = 'none', payloads, oldest, findings = [] }: Options = {},
) {
  const versionOf = (name: string, schema: Schema) => ({ name, schema, ...generatePayloads(schema) });
  const old = payloads ? { name: 'v2', schema: before, payloads } : versionOf('v2', before);
  const report = runChecks({
    before: old,
    after: versionOf('the proposal', after),
    oldest: oldest ? versionOf('v1', oldest) : old,
    findings,
    contract,
    keyUse,
  });
  const byId = Object.fromEntries(report.checks.map((check) => [check.id, check])) as Record<
    PayloadCheck['id'],
    PayloadCheck
  >;
  return { ...byId, ...report, outcomes: report.checks.map(({ outcome }) => outcome).join(' ') };
}
