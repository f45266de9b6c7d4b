import type { Config, EnvironmentConfig } from '@/lib/adapters/config/config';
import type { StoreLocation } from '@/lib/adapters/db/db';
import { openDatabase } from '@/lib/adapters/db/open-database';
import type { Log, LogSurvey } from '@/lib/adapters/log/log';
import { logsOf, type LogConfig } from '@/lib/adapters/log/log-config';
import { openLog } from '@/lib/adapters/log/open-log';
import { openSchemaSource } from '@/lib/adapters/schemas/open-schema-source';
import { Reading } from '@/lib/domain/census/reading';
import { modeInWords } from '@/lib/domain/compatibility/modes';
import { messageOf } from '@/lib/domain/failure';
import { topicNamedBy } from '@/lib/domain/census/subject-names';

export interface Diagnosis {
  what: string;
  /** What was found, where it could be reached. */
  found?: string;
  /** Each says what to fix. */
  problems: string[];
}

type Found = Omit<Diagnosis, 'what'>;

const PROBLEMS_SHOWN = 10;

/** Tries each configured connection and permission, one at a time. It sends nothing to anyone and stores no evidence. */
export async function* diagnose(config: Config, store: StoreLocation): AsyncGenerator<Diagnosis> {
  yield attempt('The store', async () => {
    const db = await openDatabase(store);
    const found = `${store.kind === 'sqlite' ? store.folder : 'PostgreSQL'}, with ${await db.user.count()} accounts`;
    await db.$disconnect();
    return { found, problems: [] };
  });
  for (const environment of config.environments) {
    const topics = new Set<string>();
    yield attempt(`${environment.name}: the registry`, () => tryRegistry(environment, topics));
    for (const [name, log] of logsOf(environment))
      yield attempt(`${environment.name}: ${name}`, () => tryLog(log, topics));
  }
  const { oidc, notifications, commitStatuses } = config;
  if (oidc)
    yield attempt('Single sign-on', () =>
      tryGet(`${oidc.issuer.replace(/\/+$/, '')}/.well-known/openid-configuration`),
    );
  for (const { kind, url, token } of commitStatuses) {
    const path = kind === 'github' ? 'rate_limit' : 'version';
    yield attempt(`Commit statuses at ${url}`, () =>
      tryGet(`${url.replace(/\/+$/, '')}/${path}`, { authorization: `Bearer ${token}` }),
    );
  }
  if (notifications?.smtp) {
    const { url } = notifications.smtp;
    yield attempt('E-mail', async () => {
      await (await import('nodemailer')).createTransport(url).verify();
      return { found: `${new URL(url).host} takes our mail`, problems: [] };
    });
  }
}

async function attempt(what: string, probe: () => Promise<Found>): Promise<Diagnosis> {
  const { found, problems } = await probe().catch((error: unknown): Found => ({ problems: [messageOf(error)] }));
  const more = problems.length > PROBLEMS_SHOWN ? [`…and ${problems.length - PROBLEMS_SHOWN} more.`] : [];
  return { what, found, problems: [...problems.slice(0, PROBLEMS_SHOWN), ...more] };
}

/** Adds the topics that the subjects' names point to, so that a log can say which of them it hides. */
async function tryRegistry({ registry }: EnvironmentConfig, topics: Set<string>): Promise<Found> {
  const source = openSchemaSource(registry);
  const { subjects, failures, gap } = await source.list(new Map());
  const [first] = subjects.keys();
  if (first !== undefined) await source.ownMode(first);
  for (const subject of subjects.keys()) topics.add(topicNamedBy(subject)?.topic ?? '');
  topics.delete('');
  return {
    found: `${subjects.size} subjects, in mode ${modeInWords(await source.globalMode())}`,
    problems: [...(gap === undefined ? [] : [gap]), ...Array.from(failures, ([subject, why]) => `${subject}: ${why}`)],
  };
}

const LISTING_PROBLEMS: Record<LogSurvey['listing'], string[]> = {
  all: [],
  permitted: ['Some groups may be hidden from us, so no removal can be safe. On Kafka, grant Describe on the cluster.'],
  interrupted: ['A server is down, so its groups could not be listed.'],
};

async function tryLog(config: LogConfig, expected: ReadonlySet<string>): Promise<Found> {
  const log = await openLog(config);
  try {
    const { topics, groups, listing } = await log.survey(expected);
    const named = [...topics, ...groups].flatMap(({ name, problem }) =>
      problem === undefined ? [] : [`${name}: ${problem}`],
    );
    return {
      found: `${topics.length} topics and ${groups.length} groups`,
      problems: [...LISTING_PROBLEMS[listing], ...named, ...(await tryReading(log, topics))],
    };
  } finally {
    await log.close();
  }
}

async function tryGet(url: string, headers: Record<string, string> = {}): Promise<Found> {
  const { host } = new URL(url);
  const { ok, status } = await fetch(url, { headers, redirect: 'error', signal: AbortSignal.timeout(10_000) }).catch(
    (cause: Error) => {
      throw new Error(`Can't reach ${host}: ${messageOf(cause.cause ?? cause)}`);
    },
  );
  return ok
    ? { found: `${host} answers`, problems: [] }
    : { problems: [`${url} answered ${status}. Check the address and the credentials.`] };
}

const PROBE_BYTES = 16 * 1024;
const MOST_PROBED_BYTES = 64 * 1024 ** 2;

/** Seeing a topic is not the right to read it, so this asks for the last record of each. */
async function tryReading(log: Log, topics: LogSurvey['topics']): Promise<string[]> {
  const readings = topics.flatMap(({ name, partitions }) => {
    const held = partitions.find(({ bounds }) => bounds && bounds.to > bounds.from);
    if (!held?.bounds) return [];
    const { to } = held.bounds;
    const range = { topic: name, partition: held.number, from: to - 1n, to, goal: to, blockWidth: 1n };
    return [new Reading({ ...range, settled: false, bytesPerOffset: undefined, spareBytes: PROBE_BYTES })];
  });
  let left = MOST_PROBED_BYTES;
  await log.read(readings, {
    take: (wanted) => Promise.resolve(Math.max(0, Math.min(wanted, left))),
    settle: (_taken, received) => void (left -= received),
  });
  return readings.flatMap(({ plan, problem }) => (problem ? [`${plan.topic}: ${problem.message}`] : []));
}
