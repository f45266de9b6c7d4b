import ms from 'ms';
import { isCompacted, retentionEnd, type TopicConfig } from '@/lib/domain/census/retention-end';
import { didYouMean } from '@/lib/domain/did-you-mean';
import type { Reader } from '@/lib/domain/inventory/readership';
import { fieldsAt, listFields } from '@/lib/domain/schema/find-fields';
import type { SchemaModel } from '@/lib/domain/schema/model';
import { type Contract, personalFields } from './contract';
import { retentionMs } from './retention';

export interface ContractEvidence {
  /** Of the latest version; left out where it doesn't parse. */
  model?: SchemaModel | undefined;
  topics: readonly { name: string; config: TopicConfig }[];
  readers: readonly Pick<Reader, 'service' | 'serviceVersion' | 'replays' | 'replaysFrom'>[];
  successorExists: boolean;
  /** The registry or logs that haven't been read within the policy's `maxEvidenceAge`. */
  staleSources: readonly string[];
}

/** One promise set against one piece of evidence. */
export interface ContractCheck {
  check: 'fields' | 'retention' | 'erasure' | 'replay' | 'successor' | 'evidence';
  result: 'holds' | 'broken' | 'unknown';
  /** What was found, and the next step where there is one. */
  message: string;
  topic?: string;
  service?: string;
}

type Outcome = Omit<ContractCheck, 'check'>;
type Topic = ContractEvidence['topics'][number];

const WORST_FIRST = ['broken', 'unknown', 'holds'];
const MAX_SUGGESTED_FROM = 5000;
const MAX_SUGGESTIONS = 20;

/** The worst first. A promise that isn't made isn't checked. */
export function checkContract(contract: Contract, evidence: ContractEvidence): ContractCheck[] {
  const named = (check: ContractCheck['check'], outcomes: Outcome[]): ContractCheck[] =>
    outcomes.map((outcome) => ({ check, ...outcome }));
  const checks = [
    ...named('fields', checkFields(contract, evidence)),
    ...named('retention', checkRetention(contract, evidence)),
    ...named('erasure', checkErasure(contract, evidence)),
    ...named('replay', checkReplay(contract, evidence)),
    ...named('successor', checkSuccessor(contract, evidence)),
  ];
  for (const source of checks.length === 0 ? [] : evidence.staleSources) {
    checks.push({
      check: 'evidence',
      result: 'unknown',
      message: `What we know from ${source} is out of date. Run a sync.`,
    });
  }
  return checks.sort((a, b) => WORST_FIRST.indexOf(a.result) - WORST_FIRST.indexOf(b.result));
}

function checkFields(
  { eventId, orderingKey = [], erasure, fields = {} }: Contract,
  { model }: ContractEvidence,
): Outcome[] {
  const paths = [...new Set([eventId, ...orderingKey, erasure?.person, ...Object.keys(fields)])].filter(
    (path) => path !== undefined,
  );
  if (paths.length === 0) return [];
  if (!model) return [{ result: 'unknown', message: 'The latest version doesn’t parse, so its fields are not known.' }];
  const missing = paths.filter((path) => fieldsAt(model, path).length === 0);
  if (missing.length === 0)
    return [{ result: 'holds', message: 'The latest version has every field that the contract names.' }];
  const known = listFields(model, MAX_SUGGESTED_FROM).map(({ path }) => path);
  return missing.map((path, index) => ({
    result: 'broken',
    message: `The contract names ${path}, and the latest version has no such field.${index < MAX_SUGGESTIONS ? didYouMean(path, known) : ''}`,
  }));
}

function checkRetention({ retention }: Contract, { topics }: ContractEvidence): Outcome[] {
  if (retention === undefined || retention === 'forever') return [];
  return onEachTopic(topics, (topic, kept) => {
    const fact = `${topic.name} keeps records ${keptFor(kept)}`;
    return kept <= retentionMs(retention)
      ? { result: 'holds', message: `${fact}, within the promised ${retention}.` }
      : {
          result: 'broken',
          message: `${fact}, and the contract promises at most ${retention}. Shorten the topic’s retention, or change the promise.`,
        };
  });
}

function checkErasure(contract: Contract, { topics }: ContractEvidence): Outcome[] {
  const personal = personalFields(contract);
  if (personal.length === 0) return [];
  const { erasure, orderingKey = [] } = contract;
  const data = `personal data (${personal.slice(0, 5).join(', ')}${personal.length > 5 ? ', …' : ''})`;
  return onEachTopic(topics, ({ name, config }, kept) => {
    const isKeyedByPerson = erasure?.person !== undefined && orderingKey.join() === erasure.person;
    if (erasure?.by !== 'compaction' && kept < Infinity) {
      return { result: 'holds', message: `The ${data} on ${name} expires after ${ms(kept, { long: true })}.` };
    }
    if (erasure?.by !== 'expiry' && isCompacted(config) && isKeyedByPerson) {
      return {
        result: 'holds',
        message: `${name} is compacted by ${erasure.person}, so a tombstone erases that person’s data.`,
      };
    }
    const why = !isCompacted(config)
      ? kept < Infinity
        ? 'the topic is not compacted'
        : 'it never expires, and the topic is not compacted'
      : erasure?.by === 'expiry'
        ? 'it never expires'
        : 'the topic is compacted, but the contract doesn’t give the person’s field as its whole ordering key';
    return {
      result: 'broken',
      message: `The ${data} on ${name} can’t be erased${erasure ? ' as promised' : ''}: ${why}.`,
    };
  });
}

function checkReplay({ replaySafe }: Contract, { readers }: ContractEvidence): Outcome[] {
  if (replaySafe !== false) return [];
  const replaying = readers.filter(({ replays, replaysFrom }) => replays || replaysFrom !== undefined);
  if (replaying.length === 0) return [{ result: 'holds', message: 'No known reader replays this event.' }];
  const byName = new Map(
    replaying.map(({ service, serviceVersion = '' }) => [`${service} ${serviceVersion}`.trim(), service]),
  );
  return Array.from(byName, ([name, service]) => ({
    result: 'broken',
    service,
    message: `${name} replays, and this event is not safe to replay. Stop it rewinding, or make the event safe.`,
  }));
}

function checkSuccessor({ successor }: Contract, { successorExists }: ContractEvidence): Outcome[] {
  if (successor === undefined) return [];
  return successorExists
    ? [{ result: 'holds', message: `The successor, ${successor}, is in the registry.` }]
    : [{ result: 'broken', message: `The successor, ${successor}, is not in the registry.` }];
}

/** `kept` is how long the topic keeps a record, in milliseconds. */
function onEachTopic(topics: readonly Topic[], check: (topic: Topic, kept: number) => Outcome): Outcome[] {
  if (topics.length === 0)
    return [{ result: 'unknown', message: 'No topic is known to hold this subject, so its retention can’t be seen.' }];
  return topics.map((topic) => {
    const end = retentionEnd(topic.config, 0);
    const outcome: Outcome =
      end.kind === 'unknown'
        ? { result: 'unknown', message: `The retention of ${topic.name} is not known. Grant DescribeConfigs on it.` }
        : check(topic, end.kind === 'at' ? end.earliest.getTime() : Infinity);
    return { ...outcome, topic: topic.name };
  });
}

function keptFor(milliseconds: number): string {
  return milliseconds === Infinity ? 'with no limit of time' : `for ${ms(milliseconds, { long: true })}`;
}
