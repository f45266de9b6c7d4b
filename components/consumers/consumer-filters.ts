import { parseAsString, parseAsStringLiteral } from 'nuqs/server';
import { listFilters } from '@/lib/client/filters';
import { GROUP_STANDINGS } from '@/lib/domain/inventory/group-standing';

export const consumerTab = {
  tab: parseAsStringLiteral(['services', 'groups', 'disagreements', 'graph']).withDefault('services'),
};
export const serviceTab = { tab: parseAsStringLiteral(['now', 'deployments', 'versions']).withDefault('now') };

export const serviceFilters = { ...listFilters, team: parseAsString };
export const groupFilters = { ...listFilters, standing: parseAsStringLiteral(GROUP_STANDINGS) };
export const pageFilter = { page: listFilters.page };
export const graphFilters = {
  kind: parseAsStringLiteral(['topic', 'service', 'subject']).withDefault('topic'),
  name: parseAsString,
};
export const readerFilters = { ...listFilters, readerPage: listFilters.page };
