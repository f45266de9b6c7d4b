import { parseAsInteger, parseAsIsoDate, parseAsString } from 'nuqs/server';
import type { ApiInput } from '@/lib/client/api';
import type { Filters } from '@/lib/client/filters';

export const auditFilters = {
  env: parseAsString,
  subject: parseAsString,
  actor: parseAsString,
  action: parseAsString,
  from: parseAsIsoDate,
  to: parseAsIsoDate,
  before: parseAsInteger,
};

/** On the page, `to` is the last day that is shown; for the API, it is the first instant that isn't. */
export function auditInput({ from, to, ...rest }: Filters<typeof auditFilters>): ApiInput<'GET /api/audit'> {
  return { ...rest, from: from?.toISOString(), to: to && new Date(to.getTime() + 86_400_000).toISOString() };
}
