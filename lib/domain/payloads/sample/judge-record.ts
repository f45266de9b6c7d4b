import type { Contract } from '@/lib/domain/contracts/contract';
import { stringifyJson } from '@/lib/domain/formats/json-text';
import { pathsOverlap } from '@/lib/domain/schema/field-path';
import type { LogRecord } from '../log-record';
import type { Payload } from '../payload';
import { type Leaf, leavesOf, textOf } from '../values';
import type { Fault } from './observation';

// Spring wraps every failure in one exception of its own, so the cause says more. The headers with the error's message
// and stack are never read: they often quote the record.
const ERROR_HEADERS = [
  '__connect.errors.exception.class.name',
  'kafka_dlt-exception-cause-fqcn',
  'kafka_dlt-exception-fqcn',
];
const TOPIC_HEADERS = ['__connect.errors.topic', 'kafka_dlt-original-topic'];

/** Nothing for a record with no error header. */
export function deadLetterOf({ headers }: LogRecord): Fault | undefined {
  const first = (names: string[]) => names.flatMap((name) => headers.get(name) ?? [])[0]?.toString();
  const [error, from] = [first(ERROR_HEADERS), first(TOPIC_HEADERS)];
  if (error === undefined) return undefined;
  return {
    kind: 'dead-letter',
    error: /^[a-z_][\w.$]{0,249}$/i.test(error) ? error : undefined,
    from: from !== undefined && /^[\w.-]{1,249}$/.test(from) ? from : undefined,
  };
}

interface Keyed {
  /** The key as it is on the log, and decoded where it has a schema. Left out where it is null. */
  key: { bytes: Buffer; payload?: Payload | undefined } | undefined;
  payload: Payload;
  leaves: readonly Leaf[];
}

/** Holds one subject's records to its contract. It remembers event ids for as long as it lives, and no longer. */
export function contractJudge({ eventId, orderingKey = [] }: Contract): (record: Keyed) => Fault['kind'][] {
  const seen = new Map<string, Payload>();
  return ({ key, payload, leaves }) => {
    // A version from before a field was added can't be held to it.
    const at = (path: string) => leaves.filter((leaf) => pathsOverlap(leaf.path, path));
    const faults: Fault['kind'][] = [];
    const keyParts = orderingKey.map(at);
    if (keyParts.length > 0 && keyParts.every((parts) => parts.length > 0) && !keyMatches(key, keyParts.flat()))
      faults.push('key-mismatch');

    const parts = eventId === undefined ? [] : at(eventId);
    if (parts.length === 0) return faults;
    if (parts.every((leaf) => plainTextOf(leaf) === '')) return [...faults, 'event-id-missing'];
    const id = JSON.stringify(parts.map(plainTextOf));
    const earlier = seen.get(id);
    seen.set(id, payload);
    // Sent again under a newer schema, an event may well have other fields.
    const differs = earlier?.schema === payload.schema && stringifyJson(earlier.value) !== stringifyJson(payload.value);
    return differs ? [...faults, 'event-id-reused'] : faults;
  };
}

function plainTextOf(leaf: Leaf): string {
  return typeof leaf.value === 'string' ? leaf.value : leaf.value === null ? '' : (textOf(leaf) ?? '');
}

function keyMatches(key: Keyed['key'], parts: readonly Leaf[]): boolean {
  const wanted = parts.map(plainTextOf).filter((text) => text !== '');
  if (!key) return wanted.length === 0;
  if (key.payload) {
    const held = leavesOf(key.payload).map(plainTextOf);
    return wanted.every((text) => held.includes(text));
  }
  const { bytes } = key;
  const number = bytes.length === 8 ? bytes.readBigInt64BE() : bytes.length === 4 ? bytes.readInt32BE() : undefined;
  // Text, JSON or several fields joined: each value must stand whole in it.
  const spellings = [bytes.toString(), String(number), bytes.toString('latin1'), bytes.toString('base64')];
  return wanted.every(
    (text) =>
      spellings.some((spelling) => standsIn(spelling, text)) || bytes.toString('hex') === text.replaceAll('-', ''),
  );
}

function standsIn(key: string, text: string): boolean {
  const isWord = (at: number) => /[\p{L}\d]/u.test(key.charAt(at));
  let at = key.indexOf(text);
  for (let tries = 0; at >= 0 && tries < 100; tries++, at = key.indexOf(text, at + 1)) {
    if (!isWord(at - 1) && !isWord(at + text.length)) return true;
  }
  return false;
}
