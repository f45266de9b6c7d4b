import { parseAsBoolean, parseAsInteger, parseAsString, parseAsStringLiteral } from 'nuqs/server';
import { listFilters } from '@/lib/client/filters';
import { MODES } from '@/lib/domain/compatibility/modes';
import { FORMAT_NAMES } from '@/lib/domain/formats/format';
import { SUBJECT_STATES } from '@/lib/domain/schema/subject-states';

export interface SubjectProps {
  env: string;
  subject: string;
}

export const subjectFilters = {
  ...listFilters,
  format: parseAsStringLiteral(FORMAT_NAMES),
  mode: parseAsStringLiteral(MODES),
  owner: parseAsString,
  state: parseAsStringLiteral(SUBJECT_STATES),
};

export const VERSIONS_PER_PAGE = 8;

export const overviewFilters = {
  versionsPage: listFilters.page,
  version: parseAsInteger,
  view: parseAsStringLiteral(['fields', 'text']).withDefault('fields'),
  search: parseAsString,
};

export const diffFilters = {
  before: parseAsInteger,
  after: parseAsInteger,
  propose: parseAsBoolean.withDefault(false),
};

export const matrixFilters = { reader: parseAsString, writer: parseAsInteger, last: parseAsInteger };
