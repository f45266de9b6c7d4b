import { Readable, pipeline } from 'node:stream';
import { stringify } from 'csv-stringify';
import { toJson } from '@/lib/domain/json';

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
  const csv = stringify({ header: true, columns, escape_formulas: true, cast: { date: (at) => at.toISOString() } });
  // A failure destroys `csv`, which is how its reader hears of it.
  return new Download(
    `${name}.csv`,
    'text/csv; charset=utf-8',
    pipeline(Readable.from(rows), csv, () => undefined),
  );
}

async function* jsonArray(rows: Rows): AsyncGenerator<Buffer> {
  let separator = '';
  yield Buffer.from('[');
  for await (const row of rows) {
    yield Buffer.from(`${separator}\n${toJson(row)}`);
    separator = ',';
  }
  yield Buffer.from('\n]\n');
}
