import { readFileSync } from 'node:fs';
import { Agent, request } from 'undici';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { RabbitConfig } from './rabbitmq-config';

const DEADLINE_MS = 60_000;
/** The most that the server allows. */
const PAGE_SIZE = 500;

export type Query = Record<string, string>;

/** The server answered, and not with what was asked for. */
export class Refusal extends Failure {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super('unreachable', message);
  }
}

/** RabbitMQ's management API. It has no way to send anything but a GET, and no GET disturbs a message. */
export class Management {
  /** Without credentials, for messages. */
  readonly address: string;
  readonly credentials: { username: string; password: string };
  readonly tls: Partial<Record<'ca' | 'cert' | 'key', Buffer>>;
  private readonly agent: Agent;

  constructor(config: RabbitConfig) {
    const url = new URL(config.url);
    this.address = url.origin + url.pathname.replace(/(\/api)?\/*$/, '');
    this.credentials = {
      username: config.username ?? decodeURIComponent(url.username),
      password: config.password ?? decodeURIComponent(url.password),
    };
    this.tls = readPemFiles(config.tls);
    this.agent = new Agent({
      connections: 4,
      headersTimeout: DEADLINE_MS,
      bodyTimeout: DEADLINE_MS,
      connect: this.tls,
    });
  }

  async get<Answer>(segments: readonly string[], query: Query = {}): Promise<Answer> {
    const path = `/api/${segments.map(encodeURIComponent).join('/')}`;
    const { username, password } = this.credentials;
    const headers = { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}` };
    const { status, body } = await request(this.address + path, { query, headers, dispatcher: this.agent })
      .then(async (answer) => ({ status: answer.statusCode, body: await answer.body.text() }))
      .catch((cause: unknown) => {
        throw new Failure('unreachable', `Can't reach RabbitMQ at ${this.address}: ${messageOf(cause)}`, { cause });
      });
    if (status !== 200) throw new Refusal(status, `RabbitMQ at ${this.address} answered ${status} to ${path}.`);
    try {
      return JSON.parse(body) as Answer;
    } catch (cause) {
      throw new Failure('unreachable', `${this.address} is not RabbitMQ's management API: it sent no JSON.`, { cause });
    }
  }

  /** Every page of a listing. One that shrinks meanwhile may lose an item between two pages. */
  async list<Item>(segments: readonly string[], query: Query): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1, pages = 1; page <= pages; page++) {
      const paging = { page: String(page), page_size: String(PAGE_SIZE) };
      const answer = await this.get<{ items: Item[]; page_count: number }>(segments, { ...query, ...paging }).catch(
        (error: unknown) => {
          const isPastEnd = page > 1 && error instanceof Refusal && error.status === 400;
          if (isPastEnd) return { items: [], page_count: 0 };
          throw error;
        },
      );
      items.push(...answer.items);
      pages = answer.page_count;
    }
    return items;
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }
}

function readPemFiles(paths: RabbitConfig['tls'] = {}): Management['tls'] {
  try {
    return Object.fromEntries(Object.entries(paths).map(([part, path]) => [part, path && readFileSync(path)]));
  } catch (cause) {
    throw new Failure('bad-input', `A file of the tls setting can't be read: ${messageOf(cause)}`, { cause });
  }
}
