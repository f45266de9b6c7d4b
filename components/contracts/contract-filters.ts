import { parseAsBoolean } from 'nuqs/server';
import { listFilters } from '@/lib/client/filters';

export const contractFilters = { page: listFilters.page, edit: parseAsBoolean.withDefault(false) };
