import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { range } from './estate';
import { playRound, START_SYNC, STREAMS } from './play-round';
import { peakDuring, type Served } from './serve-site';
import { requestOf, Visitor } from './visitor';

const ROUNDS = 5;
const USERS = 50;
const PAUSE_MS = 1000;

const quantile = (values: readonly number[] = [], share = 0.5) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN;
const ms = (value: number) => `${value.toFixed(1)} ms`;

function printTable(header: string[], rows: string[][]): void {
  const rule = header.map((_, n) => (n === 0 ? '---' : '--:'));
  console.log(`${[header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

/** Gives the addresses that it read on the large estate. */
export async function measureRoutes(small: Served, large: Served, rounds = ROUNDS): Promise<string[]> {
  let round = 0;
  // In turns, so that a busy moment weighs on both.
  async function play(count: number, visitors = [new Visitor(small), new Visitor(large)] as const) {
    for (const end = round + count; round < end; round++) for (const each of visitors) await playRound(each, round);
    return visitors;
  }
  const [, warm] = await play(1);
  report('Idle', ...(await play(rounds)));

  const visitors = [new Visitor(small), new Visitor(large)] as const;
  for (const visitor of range(rounds).flatMap(() => visitors)) await visitor.visit(START_SYNC);
  await whileSyncing(large, play(rounds, visitors));
  report('While the large estate syncs', ...visitors);
  return [...warm.addresses].flatMap(([name, address]) => (/invitation$|welcome$/.test(name) ? [] : address));
}

async function whileSyncing(site: Served, work: Promise<unknown>): Promise<void> {
  const done = new AbortController();
  const syncs = async () => {
    while (!done.signal.aborted) await site.sync();
  };
  await Promise.all([work.finally(() => done.abort()), syncs()]);
}

function report(phase: string, small: Visitor, large: Visitor): void {
  const limit = 20 * quantile(large.times.get('GET /api/health')) + 100;
  const all = Array.from(large.times, ([name, times]) => {
    const [time, base] = [quantile(times), quantile(small.times.get(name))];
    return { name, time, base, missed: [time > 2 * base ? '2×' : [], time > limit ? 'time' : []].flat() };
  }).sort((a, b) => b.time - a.time);
  const within = (which: string) => all.filter(({ missed }) => !missed.includes(which)).length;
  console.log(
    `${phase}: of ${all.length} calls, ${within('2×')} take at most 2× their time at 100 subjects, and ` +
      `${within('time')} at most ${ms(limit)} (20× health, plus 100 ms). The slowest ten, and all that miss:\n`,
  );
  printTable(
    ['Call', '10,000 subjects', '100 subjects', 'Ratio', 'Limit missed'],
    all
      .filter(({ missed }, index) => index < 10 || missed.length > 0)
      .map(({ name, time, base, missed }) => [
        `\`${name.replace('/api/environments/{env}', '…')}\``,
        ...[ms(time), ms(base), `${(time / base).toFixed(1)}×`, missed.join(', ')],
      ]),
  );
}

async function download({ url, cookies }: Served, address: string): Promise<number> {
  const start = performance.now();
  const { statusCode, body } = await request(url + address, { headers: { cookie: cookies.author } });
  for await (const chunk of body as AsyncIterable<Buffer>) {
    if (chunk.includes('"whole":false')) throw new Error(`The audit log is broken: ${chunk.toString()}`);
  }
  if (statusCode !== 200) throw new Error(`${address} answered ${statusCode}`);
  return performance.now() - start;
}

/** Each user reads a page or an answer, pauses for a second, and goes on to the next. Syncs run all the while. */
export async function measureUsers(site: Served, addresses: readonly string[], seconds: number): Promise<void> {
  const end = performance.now() + seconds * 1000;
  const times: number[] = [];
  const errors: unknown[] = [];
  async function browse(user: number): Promise<void> {
    await sleep((user * PAUSE_MS) / USERS);
    for (let n = user * 7; performance.now() < end; await sleep(PAUSE_MS)) {
      await download(site, addresses[n++ % addresses.length] ?? '').then(
        (time) => times.push(time),
        (error: unknown) => errors.push(error),
      );
    }
  }
  const { server, worker } = await peakDuring(site, whileSyncing(site, Promise.all(range(USERS).map(browse))));
  printTable(
    [`${USERS} users for ${seconds} s`, 'Ours', 'Target'],
    [
      ['Errors', `${errors.length} of ${errors.length + times.length}`, 'none'],
      ['Median, and 95th percentile', `${ms(quantile(times))}, ${ms(quantile(times, 0.95))}`, ''],
      ["The server's peak memory", `${server.toFixed(0)} MB`, 'under 500 MB on PostgreSQL'],
      ["The worker's peak memory", `${worker.toFixed(0)} MB`, ''],
    ],
  );
  if (errors.length > 0) throw new AggregateError(errors.slice(0, 5), 'Some requests failed.');
}

export async function measureStreams(small: Served, large: Served): Promise<void> {
  const rows = [];
  for (const [route, unit] of Object.entries(STREAMS)) {
    const { address } = requestOf(route, route.endsWith('fields/export') ? { list: 'unused' } : {});
    const base = await download(small, address);
    const before = large.megabytes().server;
    const timing = download(large, address);
    const growth = (await peakDuring(large, timing)).server - before;
    const [time, scale] = [await timing, large.size[unit] / small.size[unit]];
    const ratio = `${(time / base).toFixed(0)}× for ${scale}× the rows`;
    rows.push([`\`${route}\``, `${(time / 1000).toFixed(1)} s`, ms(base), ratio, `${growth.toFixed(0)} MB`]);
  }
  printTable(['Stream', '10,000 subjects', '100 subjects', 'Ratio', 'Growth of memory'], rows);
}
