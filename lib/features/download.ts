import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import { toJson } from '@/lib/domain/json';

const ROWS_PER_CHUNK = 200;

type Rows = AsyncIterable<object> | Iterable<object>;

/** A use case's answer as a file, which is streamed. */
export class Download {
  constructor(
    readonly filename: string,
    readonly contentType: string,
    readonly body: Readable,
  ) {}
}

/** A table as CSV, in which no cell can be taken for a formula, or as a JSON array. */
export function tableDownload(name: string, format: 'csv' | 'json', columns: string[], rows: Rows): Download {
  if (format === 'json') return new Download(`${name}.json`, 'application/json', Readable.from(jsonArray(rows)));
  return new Download(`${name}.csv`, 'text/csv; charset=utf-8', Readable.from(csvTable(columns, rows)));
}

async function* csvTable(columns: string[], rows: Rows): AsyncGenerator<Buffer> {
  const options = { columns, escape_formulas: true, cast: { date: (at: Date) => at.toISOString() } };
  yield Buffer.from(stringify([], { ...options, header: true }));
  for await (const batch of batchesOf(rows)) yield Buffer.from(stringify(batch, options));
}

async function* jsonArray(rows: Rows): AsyncGenerator<Buffer> {
  let separator = '';
  yield Buffer.from('[');
  for await (const batch of batchesOf(rows)) {
    yield Buffer.from(`${separator}\n${batch.map((row) => toJson(row)).join(',\n')}`);
    separator = ',';
  }
  yield Buffer.from('\n]\n');
}

/** A write to the socket for each row would take longer than all else. */
async function* batchesOf(rows: Rows): AsyncGenerator<object[]> {
  const batch: object[] = [];
  for await (const row of rows) if (batch.push(row) === ROWS_PER_CHUNK) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
