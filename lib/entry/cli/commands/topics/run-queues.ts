import { formatCount, formatDay, formatNumber } from '@/lib/client/format';
import { DEAD_LETTER_STATES, exchangeName } from '@/lib/domain/queues/words';
import { allRows } from '@/lib/entry/cli/all-rows';
import { connect, type RemoteOptions } from '@/lib/entry/cli/connect';
import { paint, print, table } from '@/lib/entry/cli/output';

export async function runQueues(topic: string, options: RemoteOptions & { source?: string }): Promise<void> {
  const { call, env } = await connect(options);
  const { problem } = await call('GET /api/environments/{env}/topics/{topic}', { env, topic, source: options.source });
  const queues = await allRows((page) =>
    call('GET /api/environments/{env}/topics/{topic}/queues', { env, topic, source: options.source, ...page }),
  );
  const rows = queues.map(({ name, type, standing, services, depth, emptyAt, deadLetters }) => {
    const age = emptyAt === null ? 'never seen empty' : `since ${formatDay(emptyAt)}`;
    const { state, exchange } = deadLetters;
    const targets = deadLetters.queues.map(({ name, depth, returns, watch }) => {
      const facts = [
        ...(depth === null ? [] : [formatCount(depth, 'message')]),
        ...(watch ? [`+${formatNumber(watch.growth)} in the last day`] : []),
        ...(returns ? ['sends them back'] : []),
      ];
      return facts.length === 0 ? name : `${name} (${facts.join(', ')})`;
    });
    return [
      name,
      type,
      services.map(({ service }) => service).join(', ') || standing,
      depth === 0 ? 'empty' : `${depth === null ? "can't be counted" : formatNumber(depth)}, ${age}`,
      (exchange === null ? '' : `${exchangeName(exchange)}: `) + (targets.join(', ') || DEAD_LETTER_STATES[state]),
    ];
  });
  const warning = problem === null ? '' : `${paint('yellow', `This is as last seen. ${problem}`)}\n`;
  const heading = ['QUEUE', 'TYPE', 'OWNER', 'BACKLOG', 'DEAD LETTERS'];
  print(
    options,
    { queues, problem },
    () => warning + (rows.length === 0 ? `No queue gets messages from ${topic}.` : table([heading, ...rows])),
  );
}
