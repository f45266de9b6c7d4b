import { pipeline } from 'node:stream/promises';
import { Failure } from '@/lib/domain/failure';
import { server } from '@/lib/entry/cli/connect';
import type { OutputOptions } from '@/lib/entry/cli/output';

export interface ExportOptions extends OutputOptions {
  env?: string;
  subject?: string;
  from?: string;
  to?: string;
}

export async function runExport(
  key: 'GET /api/audit/registrations' | 'GET /api/audit/export',
  { json, env, subject, ...period }: ExportOptions,
): Promise<void> {
  const [from, to] = [dayAfter(period.from, 0), dayAfter(period.to, 1)];
  await stream(await server().fetch(key, { env, subject, from, to, format: json ? 'json' : 'csv' }));
}

export async function runEvidence(id: string): Promise<void> {
  await stream(await server().fetch('GET /api/reviews/{id}/evidence', { id }));
}

function dayAfter(day: string | undefined, days: number): string | undefined {
  if (day === undefined) return undefined;
  const start = new Date(`${day}T00:00:00Z`);
  // The parser takes 30 February for 2 March.
  if (Number.isNaN(start.getTime()) || start.toISOString().slice(0, 10) !== day) {
    throw new Failure('bad-input', `"${day}" is not a day. Write one as 2030-01-31.`);
  }
  return new Date(start.getTime() + days * 24 * 3600 * 1000).toISOString();
}

async function stream({ body }: Response): Promise<void> {
  if (body) await pipeline(body, process.stdout, { end: false });
}
