import { createParser, parseAsString, type inferParserType, type ParserMap } from 'nuqs/server';

/** The state that a page keeps in its address, in the form that the API takes: what is absent is undefined. */
export type Filters<Parsers extends ParserMap> = WithoutNulls<inferParserType<Parsers>>;

type WithoutNulls<Values> = {
  [Name in keyof Values]: null extends Values[Name] ? NonNullable<Values[Name]> | undefined : Values[Name];
};

export const PAGE_SIZE = 50;

const parseAsPage = createParser({
  parse: (text) => (/^[1-9]\d{0,6}$/.test(text) ? Number(text) : null),
  serialize: String,
});

/** What every list has. Spread it into a list's own filters. */
export const listFilters = { search: parseAsString, page: parseAsPage.withDefault(1) };

export function toFilters<Parsers extends ParserMap>(values: object): Filters<Parsers> {
  const present = Object.entries(values).filter(([, value]) => value !== null);
  return Object.fromEntries(present) as Filters<Parsers>;
}
