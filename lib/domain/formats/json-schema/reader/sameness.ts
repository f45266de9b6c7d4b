import { remembered } from '@/lib/domain/remembered';
import { keyOfValue } from '../json-value';
import { KEYWORDS, mapSchemas, type Keyword, type RawSchema } from '../keywords';
import { Proofs } from '../proofs';
import type { Subschema } from '../subschema';
import { clausesOf, isOfShape, schemasOf, type Clause } from './clauses';

/** What a clause says itself, and the schemas that it holds in an order that the text fixes. */
const outlineOf = remembered((clause: Clause): { text: string; schemas: readonly Subschema[] } => {
  const { kind, source } = clause;
  if (kind === 'rivals') return { text: String(clause.id), schemas: [] };
  if (kind !== 'shape' && kind !== 'unevaluated') return { text: kind, schemas: schemasOf(clause) };

  // What is unevaluated depends on all that is beside it.
  const schemas = kind === 'shape' ? [] : [source];
  const keywords = Object.keys(source.keywords).filter((key) =>
    kind === 'shape' ? isOfShape(key) : key.startsWith(kind),
  );
  const texts = (keywords as Keyword[]).sort().map((key) => {
    const holds = KEYWORDS.get(key)?.holds;
    if (!holds?.startsWith('schema')) return `${key}=${keyOfValue(source.exact(key))}`;
    const value = source.keywords[key];
    const sorted =
      holds === 'schema map'
        ? Object.fromEntries(Object.entries(value ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value;
    return `${key}=${JSON.stringify(mapSchemas(holds, sorted, (raw) => schemas.push(source.child(raw as RawSchema))))}`;
  });
  return { text: `${kind} ${texts.join()}`, schemas };
});

/** Tells whether two schemas have the same rules, whatever their annotations and wherever their parts are defined. */
export class Sameness {
  private readonly proofs = new Proofs();

  ofSchemas(a: Subschema, b: Subschema | undefined): boolean {
    if (!b) return false;
    const [first, second] = [clausesOf(a), clausesOf(b)];
    return first.length === second.length && first.every((clause, index) => this.ofClauses(clause, second[index]));
  }

  ofClauses(a: Clause, b: Clause | undefined): boolean {
    if (a === b) return true;
    if (a.kind !== b?.kind) return false;
    const [first, second] = [outlineOf(a), outlineOf(b)];
    if (first.text !== second.text || first.schemas.length !== second.schemas.length) return false;
    if (first.schemas.length === 0) return true;
    return this.proofs.holds(`${a.id} ${b.id}`, () =>
      first.schemas.every((schema, index) => this.ofSchemas(schema, second.schemas[index])),
    );
  }
}
