import type { Breakage, Counterexample, Pair } from '@/lib/domain/formats/format';
import { stringifyJson, type ExactJson } from '@/lib/domain/formats/json-text';
import { seededRandom } from '@/lib/domain/formats/seeded-random';
import type { JsonSchemaDocument } from '../json-schema-document';
import { findBreakages, type FoundBreakage, type Visit } from './find-breakages';
import { Sampler } from './sampler';
import { Validator } from './validator';

const MAX_CAUSES = 4;
const SEEDS = [1, 2, 3];
const MAX_LEVELS = 400;

let last: (Pair<JsonSchemaDocument> & { found: FoundBreakage[] }) | undefined;

/** A record is given only if it has been tried: the writer's schema takes it, and the reader's doesn't. */
export function buildCounterexample(pair: Pair<JsonSchemaDocument>, breakage: Breakage): Counterexample {
  // Callers ask about each breakage of one pair in turn.
  if (last?.reader !== pair.reader || last.writer !== pair.writer) last = { ...pair, found: findBreakages(pair) };
  const { causes = [] } =
    last.found.find(({ breakage: { path, message } }) => path === breakage.path && message === breakage.message) ?? {};

  const validator = new Validator();
  for (const cause of causes.slice(0, MAX_CAUSES)) {
    for (const seed of SEEDS) {
      const sampler = new Sampler(validator, seededRandom(seed));
      const record = recordFor(cause, sampler, validator);
      if (sampler.isSpent) break;
      if (record === undefined || validator.accepts(pair.writer.root, record) !== true) continue;
      if (validator.accepts(pair.reader.root, record) !== false) continue;
      return { found: true, record: stringifyJson(record), error: `The record is not valid: ${breakage.message}` };
    }
  }
  return {
    found: false,
    why: "No record was found that the reader refuses, nor could it be shown that there is none. The writer's schema may allow none, or only very large ones.",
  };
}

function recordFor(
  { visit, fault }: FoundBreakage['causes'][number],
  sampler: Sampler,
  validator: Validator,
): ExactJson | undefined {
  const fails =
    ({ clause }: Visit) =>
    (value: ExactJson) =>
      validator.meets(clause, value) === false;
  const aim = fault.aim();
  let value = sampler.sample(aim.written, { ...aim, isWanted: fails(visit) });
  let levels = 0;
  for (let { holder } = visit; holder && value !== undefined; { holder } = holder.visit) {
    if (++levels > MAX_LEVELS) return undefined;
    value = sampler.sample(holder.visit.written, {
      holds: { step: holder.step, value },
      isWanted: fails(holder.visit),
    });
  }
  return value;
}
