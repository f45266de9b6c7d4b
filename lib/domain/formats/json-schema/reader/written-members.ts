import { ownMember } from '@/lib/domain/formats/json-text';
import { remembered } from '@/lib/domain/remembered';
import type { RawSchema } from '../keywords';
import { findString, matchesRegex, type Strings } from '../patterns';
import type { Subschema } from '../subschema';
import { clausesOf, hasUnevaluated, isTrivial, schemasOf, type Clause } from './clauses';
import { Evaluated, itemSchema, patternsOf, propertySchemas } from './members';
import { STRING } from './type-set';
import { Written } from './written';

/** Properties that no schema here names, and that the same schemas apply to. */
export interface Unnamed {
  names: Strings;
  values: Written;
  /** False for the extras of an open object, which the writer is taken not to write. */
  isDeclared: boolean;
}

const mostEvaluatedBy = remembered(
  (source: Subschema) => new Evaluated(source, { passes: () => true, fails: () => true }),
);

export const membersOf: (written: Written) => WrittenMembers = remembered((written) => new WrittenMembers(written));

/** What a writer may put in an object or an array, given that it writes only the properties that it declares. */
class WrittenMembers {
  readonly required: ReadonlySet<string>;
  /** Every name that a schema here mentions. Not each of them can be written. */
  readonly names: ReadonlySet<string>;
  private readonly declared: ReadonlySet<string>;
  private readonly forbidden: ReadonlySet<string>;
  /** The writer's schemas that declare members, and need not hold: those of a branch not yet chosen, say. */
  private readonly loose: Subschema[];
  private readonly declaring: Subschema[];
  private readonly declaresAnyName: boolean;
  private readonly own: ReadonlySet<Clause>;

  constructor(private readonly written: Written) {
    this.own = new Set(written.parts.own);
    const firm = written.parts.own.flatMap(({ kind, source }) =>
      kind === 'shape' || kind === 'unevaluated' ? source : [],
    );
    const { loose, excluded } = looseSchemasOf(written);
    this.loose = [...loose, ...excluded];
    this.declaring = [...new Set([...firm, ...this.loose])];
    const propertiesOf = ({ keywords }: Subschema) => Object.keys(keywords.properties ?? {});
    const requiredOf = ({ keywords }: Subschema) => keywords.required ?? [];
    this.declared = new Set([...this.declaring.flatMap(propertiesOf), ...[...firm, ...loose].flatMap(requiredOf)]);
    this.forbidden = new Set(written.clauses.flatMap(namesForbiddenBy));
    this.required = new Set(written.all('required').flat());
    this.names = new Set([
      ...this.declared,
      ...this.required,
      ...written.shapes.flatMap(({ source }) => propertiesOf(source)),
    ]);

    const isMap = this.declaring.some((schema) => {
      const { additionalProperties = true, unevaluatedProperties = true } = schema.keywords;
      return [additionalProperties, unevaluatedProperties].some(
        (raw) => raw !== false && !isTrivial(schema.child(raw)),
      );
    });
    // A field that is just "an object" is there to hold what no schema names.
    const isFreeForm =
      !written.parts.isRecord && !firm.some(({ keywords }) => keywords.properties ?? keywords.patternProperties);
    const needsMore = this.declaring.some(({ keywords }) => (keywords.minProperties ?? 0) > this.declared.size);
    this.declaresAnyName = isMap || isFreeForm || needsMore;
  }

  /** Undefined where the writer doesn't declare it. */
  property(name: string): Written | undefined {
    const isMatched = (schema: Subschema) =>
      patternsOf(schema).some((pattern) => matchesRegex(pattern, name) !== false);
    if (this.forbidden.has(name)) return undefined;
    if (!this.declaresAnyName && !this.declared.has(name) && !this.declaring.some(isMatched)) return undefined;
    return this.anyProperty(name);
  }

  /** What the schemas allow under a name, declared or not. */
  anyProperty(name: string): Written {
    return this.member(
      (schema) => propertySchemas(schema, name).sure,
      (source) =>
        mostEvaluatedBy(source).hasProperty(name) === false ? source.keywords.unevaluatedProperties : undefined,
    );
  }

  /** One group for each pattern, and one for all other names. */
  get unnamed(): Unnamed[] {
    const declared = new Set(this.declaring.flatMap(patternsOf));
    const patterns = [...new Set([...declared, ...this.written.shapes.flatMap(({ source }) => patternsOf(source))])];
    const always = this.propertyNames.all('pattern');
    const groupOf = (names: Strings, pattern?: string): Unnamed => {
      const isOutside = (others: readonly string[]) =>
        others.every((other) =>
          pattern === undefined ? patterns.includes(other) : findString({ patterns: [pattern, other] }) === null,
        );
      const values = this.member(
        (schema) => {
          const { patternProperties = {}, additionalProperties } = schema.keywords;
          const own = pattern === undefined ? undefined : ownMember(patternProperties, pattern);
          const raw =
            own ?? (additionalProperties !== undefined && isOutside(patternsOf(schema)) ? additionalProperties : true);
          return [schema.child(raw)];
        },
        (source) => {
          const { allProperties, parts } = mostEvaluatedBy(source);
          return !allProperties && isOutside(parts.flatMap(patternsOf))
            ? source.keywords.unevaluatedProperties
            : undefined;
        },
      );
      return { names, values, isDeclared: this.declaresAnyName || (pattern !== undefined && declared.has(pattern)) };
    };
    const groups = patterns.map((pattern) => groupOf({ patterns: [pattern, ...always] }, pattern));
    return [...groups, groupOf({ patterns: always, without: patterns })].filter(({ values }) => values.types !== 0);
  }

  /** What the schemas allow as a name, whatever they declare. */
  get propertyNames(): Written {
    const schemas = this.written.shapes.flatMap(({ source }) => source.child(source.keywords.propertyNames) ?? []);
    return Written.member([], schemas).ofType(STRING);
  }

  item(index: number): Written {
    return this.member(
      (schema) => [itemSchema(schema, index) ?? schema.child(true)],
      (source) => {
        const { items, parts } = mostEvaluatedBy(source);
        const isLeft = index >= items && parts.every(({ keywords }) => keywords.contains === undefined);
        return isLeft ? source.keywords.unevaluatedItems : undefined;
      },
      this.declaring.flatMap((schema) => schema.child(schema.keywords.contains) ?? []),
    );
  }

  /** From this position on, every item is alike. */
  get tupleLength(): number {
    const sources = this.written.clauses.flatMap(({ kind, source }) =>
      kind === 'unevaluated' ? mostEvaluatedBy(source).parts : source,
    );
    return [...sources, ...this.loose].reduce((most, { tuple }) => Math.max(most, tuple.prefix.length), 0);
  }

  get maxItems(): number {
    const { max } = this.written.count('Items');
    const last = Math.min(max, this.tupleLength);
    for (let index = 0; index <= last; index++) if (this.item(index).types === 0) return index;
    return max;
  }

  private member(
    ofShape: (schema: Subschema) => Subschema[],
    ofUnevaluated: (source: Subschema) => RawSchema | undefined,
    moreHints: readonly Subschema[] = [],
  ): Written {
    const [own, assumed]: [Subschema[], Subschema[]] = [[], []];
    for (const clause of this.written.clauses) {
      const { kind, source } = clause;
      const schemas =
        kind === 'shape'
          ? ofShape(source)
          : kind === 'unevaluated'
            ? [source.child(ofUnevaluated(source) ?? true)]
            : [];
      (this.own.has(clause) ? own : assumed).push(...schemas);
    }
    const hinted = this.loose.flatMap((schema) => [
      ...ofShape(schema),
      ...(hasUnevaluated(schema) ? [schema.child(ofUnevaluated(schema) ?? true)] : []),
    ]);
    return Written.member(
      own,
      assumed,
      [...hinted, ...moreHints].filter((schema) => !isTrivial(schema)),
    );
  }
}

/** The name in `"not": { "required": [name] }`. */
function namesForbiddenBy(clause: Clause): string[] {
  const [only, other] = clause.kind === 'not' ? clausesOf(clause.excluded) : [];
  if (only?.kind !== 'shape' || other) return [];
  const { type = 'object', required = [], ...others } = only.source.keywords;
  return type === 'object' && required.length === 1 && Object.keys(others).length === 0 ? required : [];
}

/** A `not` declares the properties that it describes, but not those that it only forbids. */
function looseSchemasOf(written: Written): { loose: Subschema[]; excluded: Subschema[] } {
  const { own, hints } = written.parts;
  const spent = new Set(written.parts.spent);
  const [loose, excluded] = [new Set(hints.flatMap(clausesOf)), new Set<Clause>()];
  const reach = (clause: Clause, into: Set<Clause>, schemas = schemasOf(clause)): void => {
    for (const inner of schemas.flatMap(clausesOf)) (clause.kind === 'not' ? excluded : into).add(inner);
  };
  for (const clause of own) {
    if (!spent.has(clause) || clause.kind === 'not') reach(clause, loose);
    else if (clause.kind === 'condition') reach(clause, loose, [clause.test]);
  }
  for (const clause of loose) reach(clause, loose);
  for (const clause of excluded) reach(clause, excluded);
  const sourcesOf = (clauses: Set<Clause>) => [
    ...new Set([...clauses].flatMap(({ kind, source }) => (kind === 'shape' || kind === 'unevaluated' ? source : []))),
  ];
  return { loose: sourcesOf(loose), excluded: sourcesOf(excluded) };
}
