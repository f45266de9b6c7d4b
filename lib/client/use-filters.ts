import { useQueryStates, type inferParserType, type Nullable, type ParserMap } from 'nuqs';
import { PAGE_SIZE, toFilters, type Filters } from './filters';

type Change<Parsers extends ParserMap> = Partial<Nullable<inferParserType<Parsers>>>;

interface FilterState<Parsers extends ParserMap> {
  filters: Filters<Parsers>;
  /** Null or '' removes a filter. A list goes back to its first page. */
  setFilters: (change: Change<Parsers>) => void;
  /** For DataTable's `onClearFilters`: undefined while no filter is set. */
  clearFilters: (() => void) | undefined;
  /** For DataTable's `paging`. */
  pagingOf: (total: number) => { page: number; pageSize: number; total: number; onPage: (page: number) => void };
}

export function useFilters<Parsers extends ParserMap>(parsers: Parsers): FilterState<Parsers> {
  const [values, setValues] = useQueryStates<ParserMap>(parsers);
  const filtered = Object.entries(parsers).some(
    ([name, parser]) => name !== 'page' && values[name] !== (parser.defaultValue ?? null),
  );

  function update(change: object) {
    const next: Record<string, unknown> = 'page' in parsers ? { page: null } : {};
    for (const [name, value] of Object.entries(change)) next[name] = value === '' ? null : value;
    // Back steps through choices, but not through each letter of a search.
    const history = 'search' in change ? 'replace' : 'push';
    void setValues(next, { history });
  }

  return {
    filters: toFilters<Parsers>(values),
    setFilters: update,
    clearFilters: filtered ? () => void setValues(null, { history: 'push' }) : undefined,
    pagingOf: (total) => ({
      page: Number(values.page),
      pageSize: PAGE_SIZE,
      total,
      onPage: (page) => update({ page }),
    }),
  };
}
