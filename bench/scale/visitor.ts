import { text } from 'node:stream/consumers';
import { request } from 'undici';
import type { Api } from '@/lib/entry/http/operations';
import { ENV, subjectName, topicName } from './estate';
import type { Person, Served } from './serve-site';

export type Input = Record<string, unknown>;

/** A route's parameters, where a call gives none. */
const EXAMPLES: Input = {
  env: ENV,
  subject: subjectName(0),
  topic: topicName(0),
  service: 'service-0',
  group: 'group-0',
  path: 'field_1',
  version: 1,
  partition: 0,
  file: 'manifest',
};

interface Options {
  as?: Person;
  /** Tells this call from others of the same route. */
  variant?: string;
  status?: number;
}

/** Calls routes, given as `METHOD /path/{parameter}`, and keeps how long each took. Any other status is an error. */
export class Visitor {
  readonly times = new Map<string, number[]>();
  /** The address of each GET, for others to repeat. */
  readonly addresses = new Map<string, string>();

  constructor(readonly site: Served) {}

  async call<Key extends keyof Api>(key: Key, input: Input = {}, options?: Options): Promise<Api[Key]['output']> {
    return JSON.parse(await this.visit(key, input, options)) as Api[Key]['output'];
  }

  async visit(
    route: string,
    input: Input = {},
    { as = 'author', variant, status = 200 }: Options = {},
  ): Promise<string> {
    const { url, cookies } = this.site;
    const name = variant === undefined ? route : `${route} (${variant})`;
    const { method, address, body } = requestOf(route, input);
    const headers = { cookie: cookies[as], origin: url };
    const start = performance.now();
    const response = await request(url + address, { method, headers, body });
    const answer = await text(response.body);
    this.times.set(name, [...(this.times.get(name) ?? []), performance.now() - start]);
    if (response.statusCode !== status)
      throw new Error(`${name} answered ${response.statusCode}, and may need an input: ${answer.slice(0, 500)}`);
    if (method === 'GET' && status === 200) this.addresses.set(name, address);
    return answer;
  }
}

export function requestOf(route: string, input: Input = {}): { method: string; address: string; body?: string } {
  const [method = '', pattern = ''] = route.split(' ');
  const path = pattern.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = (input[name] ?? EXAMPLES[name]) as string | number | undefined;
    if (value === undefined) throw new Error(`${route} has no input for {${name}}. Give it one in bench/scale.`);
    return encodeURIComponent(value);
  });
  const rest = Object.fromEntries(Object.entries(input).filter(([name]) => !pattern.includes(`{${name}}`)));
  if (method !== 'GET' && method !== 'DELETE') return { method, address: path, body: JSON.stringify(rest) };
  const query = new URLSearchParams(rest as Record<string, string>).toString();
  return { method, address: query === '' ? path : `${path}?${query}` };
}
