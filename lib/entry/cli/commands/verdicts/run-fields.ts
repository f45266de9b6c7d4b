import type { ApiOutput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { connect, type RemoteOptions } from '../../connect';
import { print, table } from '../../output';
import type { PlanOptions } from './run-blockers';

export interface DeprecateOptions extends PlanOptions {
  by?: string | undefined;
  note?: string | undefined;
  withdraw?: boolean | undefined;
}

export interface FieldsOptions extends RemoteOptions {
  unused?: boolean | undefined;
  search?: string | undefined;
  csv?: boolean | undefined;
}

type Deprecated = ApiOutput<'GET /api/environments/{env}/fields/deprecated'>['rows'];
type Unused = ApiOutput<'GET /api/environments/{env}/fields/unused'>['rows'];

export async function runDeprecate(subject: string, path: string, options: DeprecateOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { by: targetDate, kind, replacement, note } = options;
  if (options.withdraw) {
    const gone = await call('DELETE /api/environments/{env}/subjects/{subject}/fields/{path}/deprecation', {
      env,
      subject,
      path,
    });
    return print(options, gone, () => `${gone.field} of ${subject} is no longer deprecated.`);
  }
  const input = { env, subject, path, targetDate, kind, replacement, note };
  const marked = await call('PUT /api/environments/{env}/subjects/{subject}/fields/{path}/deprecation', input);
  const due = targetDate === undefined ? '' : `, to go by ${targetDate}`;
  const left = `Blocking: ${formatCount(marked.blocking, 'reader')}. Unknown: ${marked.unknown}.`;
  print(options, marked, () => `${marked.field} of ${subject} is deprecated${due}. ${left}`);
}

export async function runFields(options: FieldsOptions): Promise<void> {
  const { fetch, env } = await connect(options);
  const { search, unused, csv } = options;
  const list = unused ? 'unused' : 'deprecated';
  const response = await fetch('GET /api/environments/{env}/fields/export', {
    env,
    search,
    list,
    format: csv ? 'csv' : 'json',
  });
  const text = await response.text();
  if (csv) return print(options, text, () => text.trimEnd());
  const fields = JSON.parse(text) as Deprecated | Unused;
  print(options, { fields }, () => {
    if (fields.length === 0) return unused ? 'No field is known to be unused.' : 'No field is deprecated.';
    return unused ? unusedTable(fields as Unused) : deprecatedTable(fields as Deprecated);
  });
}

function unusedTable(fields: Unused): string {
  const rows = fields.map(({ subject, field, requiredBy }) => [subject, field, String(requiredBy)]);
  return table([['Subject', 'Field', 'Schemas that require it'], ...rows]);
}

function deprecatedTable(fields: Deprecated): string {
  const rows = fields.map(({ subject, field, state, blocking, unknown, targetDate, overdue }) => [
    ...[subject, field, state, String(blocking), String(unknown)],
    `${targetDate ?? ''}${overdue ? ' (overdue)' : ''}`,
  ]);
  return table([['Subject', 'Field', 'Removal', 'Blocking', 'Unknown', 'Target date'], ...rows]);
}
