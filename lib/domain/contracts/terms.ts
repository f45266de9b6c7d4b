import type { Contract, FieldTerms } from './contract';
import { ERASURE_WORDS, KIND_WORDS, UNKNOWN_FIELD_WORDS } from './words';

/** One thing that a contract says, in words. */
export interface Term {
  key: keyof Contract | keyof FieldTerms;
  label: string;
  /** Set where it is about one field. */
  path?: string | undefined;
  value: string;
}

/** `before` or `after` is empty where the contract was or is silent. */
export interface TermChange extends Omit<Term, 'value'> {
  before: string;
  after: string;
}

export const FIELD_LABELS: Record<keyof FieldTerms, string> = {
  unit: 'Unit',
  nullMeans: 'Null means',
  missingMeans: 'Missing means',
  defaultMeans: 'Default means',
  personal: 'Personal data',
};

export function listTerms(contract: Contract): Term[] {
  const { erasure, kind, orderingKey, invariants, fields = {} } = contract;
  const rows: [key: Term['key'], label: string, value: string | boolean | undefined, path?: string][] = [
    ['owner', 'Owner', contract.owner],
    ['description', 'Description', contract.description],
    ['eventId', 'Event id', contract.eventId],
    ['orderingKey', 'Ordering key', orderingKey?.join(', ')],
    ['kind', 'Kind of event', kind && KIND_WORDS[kind]],
    ['replaySafe', 'Safe to replay', contract.replaySafe],
    ['retention', 'Retention', contract.retention],
    ['erasure', 'Erasure', erasure && `${ERASURE_WORDS[erasure.by]}${erasure.person ? ` (${erasure.person})` : ''}`],
    ['unknownFields', 'Unknown fields', contract.unknownFields && UNKNOWN_FIELD_WORDS[contract.unknownFields]],
    ['invariants', 'Invariants', invariants?.join('\n')],
    ['successor', 'Successor', contract.successor],
  ];
  for (const [path, terms] of Object.entries(fields)) {
    for (const key of Object.keys(FIELD_LABELS) as (keyof FieldTerms)[])
      rows.push([key, FIELD_LABELS[key], terms[key], path]);
  }
  return rows.flatMap(([key, label, value, path]) => {
    if (value === undefined || value === '') return [];
    return { key, label, path, value: typeof value === 'string' ? value : value ? 'Yes' : 'No' };
  });
}

export function changedTerms(contracts: { before: Contract; after: Contract }): TermChange[] {
  const changes = new Map<string, TermChange>();
  for (const side of ['before', 'after'] as const) {
    for (const { value, ...term } of listTerms(contracts[side])) {
      const id = `${term.key} ${term.path}`;
      changes.set(id, { before: '', after: '', ...term, ...changes.get(id), [side]: value });
    }
  }
  return [...changes.values()].filter(({ before, after }) => before !== after);
}

export function describeChange({ label, path, before, after }: TermChange): string {
  const [was, is] = [before, after].map((value) => value.replaceAll('\n', '; ') || 'not stated');
  return `${label}${path === undefined ? '' : ` (${path})`}: ${was} → ${is}`;
}
