import { listFilters } from '@/lib/client/filters';

/** How many items a queue shows. */
export const QUEUE = { pageSize: 5 };

/** The page of the readers that are heading for trouble, which have no list of their own. */
export const troubleFilters = { page: listFilters.page };
