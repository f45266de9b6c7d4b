import type { Breakage, Pair } from '@/lib/domain/formats/format';
import { remembered } from '@/lib/domain/remembered';
import { childPath } from '@/lib/domain/schema/field-path';
import type { JsonSchemaDocument } from '../json-schema-document';
import type { Subschema } from '../subschema';
import { clausesOf, ownClausesOf, schemasOf, type Clause } from './clauses';
import type { Fault, Step } from './doubt';
import { FitCheck } from './fit-check';
import { Written } from './written';

type Documents = Pair<JsonSchemaDocument>;

/** Some values that fail a clause, with the way to them from the record. */
export interface Visit {
  written: Written;
  clause: Clause;
  path: string;
  /** The values in words, where they are not the field's own: an item of it, say. */
  words?: string | undefined;
  when?: string | undefined;
  holder?: { visit: Visit; step: Step } | undefined;
}

export interface FoundBreakage {
  breakage: Breakage;
  /** The places that gave it, of which any may yield a counterexample. */
  causes: { visit: Visit; fault: Fault }[];
}

const MAX_VISITS = 100_000;

export function isReadable({ reader, writer }: Documents): boolean {
  if (reader === writer) return true;
  const check = new FitCheck();
  if (loopsInPlace(reader) || loopsInPlace(writer)) return check.sameness.ofSchemas(writer.root, reader.root);
  return check.fits(Written.record(writer.root), reader.root);
}

/** A fault in a shared definition is given once, at its shortest path. */
export function findBreakages(pair: Documents): FoundBreakage[] {
  const unproven = (message: string): FoundBreakage[] => [
    { breakage: { rule: 'json-schema/unproven', path: '', message, effect: 'fails' }, causes: [] },
  ];
  const looping = loopsInPlace(pair.reader) ? 'reader' : loopsInPlace(pair.writer) && 'writer';
  if (looping)
    return isReadable(pair)
      ? []
      : unproven(`the ${looping}'s schema refers to itself without end, which no validator can follow`);

  const check = new FitCheck();
  const record = Written.record(pair.writer.root);
  if (pair.reader === pair.writer || check.fits(record, pair.reader.root)) return [];
  const found = explain(check, record, pair.reader.root);
  return found.length > 0
    ? found
    : unproven("the schemas are too intricate to show that the reader takes all of the writer's records");
}

function explain(check: FitCheck, record: Written, root: Subschema): FoundBreakage[] {
  const found = new Map<string, FoundBreakage>();
  const seen = new Set<string>();
  const queue: Visit[] = [];
  function reach(into: Visit[], place: Omit<Visit, 'clause'>, clauses: readonly Clause[]): void {
    for (const clause of clauses) {
      const key = `${place.written.key} ${clause.id}`;
      if (seen.size >= MAX_VISITS || seen.has(key) || check.meets(place.written, clause)) continue;
      seen.add(key);
      into.push({ ...place, clause });
    }
  }

  function report(visit: Visit, fault: Fault): void {
    const { rule, property, missingField } = fault;
    const path = property === undefined ? visit.path : childPath(visit.path, property);
    const described = fault.describe((property === undefined && visit.words) || path || 'the record');
    const message = visit.when === undefined ? described : `${visit.when}, ${described}`;
    const key = `${rule} ${path} ${message}`;
    const known = found.get(key) ?? {
      breakage: { rule, path, message, effect: 'fails', ...(missingField && { missingField }) },
      causes: [],
    };
    known.causes.push({ visit, fault });
    found.set(key, known);
  }

  reach(queue, { written: record, path: '' }, clausesOf(root));
  for (const first of queue) {
    // Cases and branches add nothing to the path, so they go before any member that waits in the queue.
    const level = [first];
    for (const visit of level) {
      const cases = check.casesOf(visit.written, visit.clause);
      // Conditions seldom have to do with the fault, and each would double the cases.
      const { forks, parts } = visit.written;
      const isOneEnough = parts.width > 2 && forks.length > 0 && forks.every(({ kind }) => kind === 'condition');
      const failing = cases?.filter((written) => !check.meets(written, visit.clause));
      for (const written of failing?.slice(isOneEnough ? -1 : 0) ?? [])
        reach(level, { ...visit, written }, [visit.clause]);
      for (const doubt of cases ? [] : check.openDoubts(visit.written, visit.clause)) {
        if ('rule' in doubt) report(visit, doubt);
        else {
          const { written, schema, step, when = visit.when } = doubt;
          const place = step ? { ...within(visit, step), holder: { visit, step } } : visit;
          reach(step ? queue : level, { ...place, written, when }, clausesOf(schema));
        }
      }
    }
  }
  return [...found.values()];
}

function within({ path, words }: Visit, step: Step): Pick<Visit, 'path' | 'words'> {
  if (step.kind === 'property') return { path: childPath(path, step.name) };
  const holder = words ?? (path || 'the record');
  if (step.kind === 'item') return { path, words: `an item of ${holder}` };
  if (step.kind === 'name') return { path, words: `the name of a property of ${holder}` };
  const [pattern] = step.names.patterns;
  return {
    path,
    words: `${pattern === undefined ? 'an extra property' : `a property named like ${pattern}`} in ${holder}`,
  };
}

/** Whether references lead back to where they began with no step into the value, which validators follow for ever. */
const loopsInPlace = remembered(({ reached }: JsonSchemaDocument): boolean => {
  const nextOf = (schema: Subschema) => [...schema.included, ...ownClausesOf(schema).flatMap(schemasOf)];
  const isOpen = new Map<Subschema, boolean>();
  const stack = [{ schema: undefined as Subschema | undefined, next: [...reached] }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const schema = top.next.pop();
    if (!schema) {
      if (top.schema) isOpen.set(top.schema, false);
      stack.pop();
    } else if (isOpen.get(schema)) return true;
    else if (!isOpen.has(schema)) {
      isOpen.set(schema, true);
      stack.push({ schema, next: nextOf(schema) });
    }
  }
  return false;
});
