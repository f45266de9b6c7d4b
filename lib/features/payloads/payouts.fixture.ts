import { framed } from '@/lib/adapters/log/snapshot/write-snapshot';
import { codecs } from '@/lib/domain/formats/codecs';
import { parseSchema } from '@/lib/domain/formats/formats';

export function payoutSchema(...more: object[]): object {
  const fields = [
    { name: 'id', type: 'string' },
    { name: 'email', type: 'string' },
    { name: 'cents', type: 'long' },
    ...more,
  ];
  return { type: 'record', name: 'Payout', fields };
}

/** Writes the nth payout in wire format. */
export function payoutWriter(
  schemaId: number,
  schema: object = payoutSchema(),
): (n: number, fields?: object) => Buffer {
  const parsed = parseSchema('AVRO', { schema: JSON.stringify(schema) });
  return (n, fields) => {
    const record = { id: `out-${n}`, email: `private-${n}@example.com`, cents: centsOf(n), ...fields };
    return framed(schemaId, codecs.AVRO.encode(parsed, JSON.stringify(record)));
  };
}

export function centsOf(n: number): number {
  return 12_000 + ((n * 7919) % 178_000);
}

export function manifestOf(
  service: string,
  direction: 'reads' | 'writes',
  more: object = {},
): { service: string; team: string } {
  return { service, team: 'payments', [direction]: [{ topic: 'payouts', ...more }] };
}
