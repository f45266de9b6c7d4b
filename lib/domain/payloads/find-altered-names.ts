import type { Alignment, BeforeAndAfter } from '@/lib/domain/diff/alignment';
import { matchSymbols } from '@/lib/domain/diff/match-symbols';
import type { Schema } from '@/lib/domain/formats/format';
import { shortName } from '@/lib/domain/schema/describe-type';
import type { NamedType, SchemaModel, SchemaType } from '@/lib/domain/schema/model';
import { type AlteredName, type Language, LANGUAGES } from './altered-name';
import { GENERATORS, type Names } from './generators';
import { typesWithin } from './types-within';

const MAX_NAMES = 200;

/** The classes, getters and enum constants that code built on `before` may name, and code built on `after` lacks. */
export function findAlteredNames(schemas: BeforeAndAfter<Schema>, { fields, types }: Alignment): AlteredName[] {
  const [was, is] = [generatedFor(schemas.before), generatedFor(schemas.after)];
  const successors = new Map(
    types.flatMap(({ before, after }) => (isNamed(after) && before.kind === after.kind ? [[before, after]] : [])),
  );

  const ofTypes = [...was.types.values()].flatMap((before) => {
    const after = is.types.get(before.name) ?? successors.get(before);
    return differing('class', shortName(before.name), was.type(before), after && is.type(after));
  });
  const ofFields = fields.flatMap(({ path, before, after }) =>
    before ? differing('getter', path, was.getter(before), after && is.getter(after)) : [],
  );
  const ofSymbols = types.flatMap(({ before, after, path }) => {
    if (before.kind !== 'enum' || after.kind !== 'enum') return [];
    const { matched, removed } = matchSymbols({ before, after });
    const pairs = [
      ...matched.filter(({ by }) => by !== 'name'),
      ...removed.map((symbol) => ({ before: symbol, after: undefined })),
    ];
    return pairs.flatMap((pair) =>
      differing(
        'constant',
        `${shortName(before.name) || path}.${pair.before.name}`,
        was.constant(pair.before.name, before, path),
        pair.after && is.constant(pair.after.name, after, path),
      ),
    );
  });
  return [...ofTypes, ...ofFields, ...ofSymbols].slice(0, MAX_NAMES);
}

function isNamed(type: SchemaType): type is NamedType {
  return (type.kind === 'record' || type.kind === 'enum') && type.name !== '';
}

function namedTypesOf({ root, unreached }: SchemaModel): Map<string, NamedType> {
  const reached = typesWithin([root, ...unreached]);
  // A well-known type's class comes with the runtime.
  return new Map(
    [...reached].filter(isNamed).flatMap((type) => (type.logicalType === type.name ? [] : [[type.name, type]])),
  );
}

function generatedFor({ format, model }: Schema) {
  const generators = GENERATORS[format];
  const types = namedTypesOf(model);
  const scopeOf = (name: string): string[] => {
    const outer = name.slice(0, Math.max(0, name.lastIndexOf('.')));
    return [...(format === 'PROTOBUF' && types.has(outer) ? scopeOf(outer) : []), shortName(name)];
  };
  return {
    types,
    type: ({ name }: NamedType) => generators.type(name, scopeOf(name)),
    getter: (field: Parameters<typeof generators.getter>[0]) => generators.getter(field),
    constant: (symbol: string, { name }: NamedType, path: string) => generators.constant(symbol, scopeOf(name || path)),
  };
}

function differing(kind: AlteredName['kind'], of: string, before: Names, after: Names | undefined): AlteredName[] {
  const languages = (Object.keys(LANGUAGES) as Language[]).filter((language) => before[language] !== after?.[language]);
  const names = Object.fromEntries(languages.map((each) => [each, { before: before[each], after: after?.[each] }]));
  return languages.length > 0 ? [{ kind, of, names }] : [];
}
