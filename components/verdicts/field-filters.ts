import { parseAsString, parseAsStringLiteral } from 'nuqs/server';
import { MIGRATION_KINDS } from '@/lib/domain/verdict/migration';

export const planFilters = { kind: parseAsStringLiteral(MIGRATION_KINDS), replacement: parseAsString };

export const fieldTab = { tab: parseAsStringLiteral(['deprecated', 'unused']).withDefault('deprecated') };
