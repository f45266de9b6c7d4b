import { parseAsBoolean, parseAsInteger, parseAsString, parseAsStringLiteral } from 'nuqs/server';
import type { ApiInput } from '@/lib/client/api';
import { type Filters, listFilters } from '@/lib/client/filters';

export const TOPIC_KINDS = ['poison', 'unread', 'unreadable', 'no-registry'] as const;

export const topicListFilters = {
  ...listFilters,
  only: parseAsStringLiteral(TOPIC_KINDS),
  sort: parseAsStringLiteral(['name', 'records']).withDefault('name'),
};

export const topicFilters = {
  tab: parseAsStringLiteral(['retention', 'poison', 'dead-letters', 'sample', 'graph']).withDefault('retention'),
  source: parseAsString,
  keys: parseAsBoolean.withDefault(false),
};

export const mapFilters = {
  by: parseAsStringLiteral(['offset', 'time']).withDefault('offset'),
  group: parseAsString,
  /** A page of the map, apart from that of the groups beneath it. */
  bars: listFilters.page,
  partition: parseAsInteger,
};

export const pageFilter = { page: listFilters.page };

/** A topic, in the one log that the page shows. */
export interface TopicPlace {
  env: string;
  topic: string;
  source: string;
}

export function mapInput(
  place: TopicPlace,
  keys: boolean,
  { by, group, bars }: Filters<typeof mapFilters>,
): ApiInput<'GET /api/environments/{env}/topics/{topic}/map'> & { page: number; pageSize: number } {
  return { ...place, keys, by, group, page: bars, pageSize: 500 };
}
