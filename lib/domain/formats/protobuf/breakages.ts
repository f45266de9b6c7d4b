import type { Breakage, Counterexample, Pair } from '@/lib/domain/formats/format';
import type { JsonObject } from '@/lib/domain/formats/json-text';
import { childPath } from '@/lib/domain/schema/field-path';
import type { LinkedField, Message, ProtobufSchema } from './linked';
import { pairMessages } from './pair-messages';
import { TYPE_KEY } from './record-json';
import { NoSample, Sampler } from './sampler';
import { wireRules, type Harm } from './wire-rules';

interface Visit extends Pair<Message> {
  path: string;
  /** The reader's field that holds it. */
  name: string;
  /** The visit and the writer's field that lead here; none for a whole record. */
  from?: { visit: Visit; field: LinkedField };
}

const causes = new WeakMap<Breakage, { harm: Harm; visit: Visit }>();

export function findBreakages(pair: Pair<ProtobufSchema>): Breakage[] {
  return [...visitsOf(pair)].flatMap(breakagesAt);
}

export function isReadable(pair: Pair<ProtobufSchema>): boolean {
  for (const visit of visitsOf(pair)) if (breakagesAt(visit).length > 0) return false;
  return true;
}

/** Follows the wire from each message that a record may hold. A pair of messages is met once, by its shortest path. */
function* visitsOf(pair: Pair<ProtobufSchema>): Generator<Visit> {
  const met = new Map<Message, Set<Message>>();
  const isNew = ({ reader, writer }: Pair<Message>): boolean => {
    const readers = met.get(writer) ?? new Set();
    return !readers.has(reader) && met.set(writer, readers.add(reader)).has(writer);
  };
  for (const start of pairMessages(pair)) {
    if (!isNew(start)) continue;
    const visits: Visit[] = [
      { ...start, name: '', path: start.reader === pair.reader.root ? '' : start.reader.localName },
    ];
    for (const visit of visits) {
      yield visit;
      for (const next of visitsBelow(visit)) if (isNew(next)) visits.push(next);
    }
  }
}

export function findCounterexample(pair: Pair<ProtobufSchema>, breakage: Breakage): Counterexample {
  const isSame = ({ rule, path, message }: Breakage): boolean =>
    rule === breakage.rule && path === breakage.path && message === breakage.message;
  const cause = causes.get(breakage) ?? causes.get(findBreakages(pair).find(isSame) ?? breakage);
  if (!cause) return { found: false, why: 'These two schemas have no such breakage.' };
  try {
    const sampler = new Sampler();
    const { written, error } = cause.harm.witness(sampler);
    let { visit } = cause;
    let record: JsonObject = sampler.message(visit.writer, written);
    for (let depth = 1; visit.from; visit = visit.from.visit) {
      record = sampler.message(visit.from.visit.writer, [[visit.from.field, [record]]], depth++);
    }
    if (visit.writer !== pair.writer.root) record = { [TYPE_KEY]: visit.writer.name, ...record };
    return { found: true, record: JSON.stringify(record), error };
  } catch (error) {
    if (error instanceof NoSample) return { found: false, why: error.message };
    throw error;
  }
}

function breakagesAt(visit: Visit): Breakage[] {
  const { reader, writer } = visit;
  const nameOf = ({ name }: LinkedField): string => (reader.entry ? `each ${name} of ${visit.name}` : name);
  return wireRules.flatMap((rule) =>
    rule.check({ reader, writer, nameOf }).map((harm) => {
      const { field, message, fails, missingField } = harm;
      const effect = fails ? 'fails' : 'garbles';
      const breakage: Breakage = { rule: rule.id, path: pathOf(field, visit), message, effect };
      if (missingField) breakage.missingField = true;
      causes.set(breakage, { harm, visit });
      return breakage;
    }),
  );
}

function* visitsBelow(visit: Visit): Generator<Visit> {
  for (const read of visit.reader.byNumber.values()) {
    const field = visit.writer.byNumber.get(read.number);
    if (read.type.kind !== 'message' || field?.type.kind !== 'message' || read.isDelimited !== field.isDelimited)
      continue;
    yield { reader: read.type, writer: field.type, name: read.name, path: pathOf(read, visit), from: { visit, field } };
  }
}

/** A map's keys and values add no segment. */
function pathOf(field: LinkedField, { reader, path }: Visit): string {
  return reader.entry ? path : childPath(path, field.name);
}
