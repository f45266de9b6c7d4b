import { Failure } from '@/lib/domain/failure';
import { type Management, Refusal } from './management';

/** Of a policy, or an object's arguments. Some versions send an empty one as a list. */
export type Settings = Partial<Record<string, unknown>>;

export interface Configured {
  name: string;
  type: string;
  arguments?: Settings;
  /** The name of the policy that applies. */
  policy?: string | null;
}

export interface ListedQueue extends Configured {
  state?: string;
  messages?: number | null;
}

export interface ListedBinding {
  source: string;
  destination: string;
  destination_type: 'queue' | 'exchange';
  routing_key: string;
}

interface ListedConsumer {
  queue: { name: string };
  consumer_tag?: string;
  channel_details?: { connection_name?: string };
  /** In place of a channel, for a consumer that speaks the stream protocol. */
  connection_details?: { name?: string };
}

export interface Listings {
  exchanges: Configured[];
  bindings: ListedBinding[];
  policies: { name: string; definition: Settings }[];
  consumers: ListedConsumer[];
  connections: { name: string; client_properties?: { connection_name?: unknown } }[];
  queues: ListedQueue[];
}

/** Fails, with the cause, unless this user is shown all of the virtual host. */
export async function checkAccess(api: Management, vhost: string): Promise<void> {
  const user = `the user "${api.credentials.username}"`;
  const explain = (causes: Record<number, string>) => (error: unknown) => {
    const cause = error instanceof Refusal ? causes[error.status] : undefined;
    throw cause === undefined ? error : new Failure('unreachable', `RabbitMQ at ${api.address} ${cause}.`);
  };
  const { tags = [] } = await api.get<{ tags?: string[] | string }>(['whoami']).catch(
    explain({
      401: `refused ${user}: the password is wrong, or the user lacks the monitoring tag`,
      404: 'has no management API at that address',
    }),
  );
  if (!['monitoring', 'administrator'].some((tag) => String(tags).split(',').includes(tag))) {
    throw new Failure(
      'unreachable',
      `RabbitMQ at ${api.address} doesn't let ${user} see all queues with their consumers: it lacks the monitoring tag.`,
    );
  }
  const refused = `refused ${user} the virtual host "${vhost}": give the user permissions there`;
  await api
    .get(['exchanges', vhost, 'amq.direct'], { disable_stats: 'true' })
    .catch(explain({ 401: refused, 403: refused, 404: `has no virtual host "${vhost}"` }));
}

/** The server pages neither bindings nor consumers. */
export async function fetchListings(api: Management, vhost: string): Promise<Listings> {
  const [exchanges, bindings, policies, consumers] = await Promise.all([
    api.list<Configured>(['exchanges', vhost], { disable_stats: 'true', columns: 'name,type,arguments,policy' }),
    api.get<ListedBinding[]>(['bindings', vhost], { columns: 'source,destination,destination_type,routing_key' }),
    api.get<Listings['policies']>(['policies', vhost]),
    api
      .get<ListedConsumer[]>(['consumers', vhost], {
        columns: 'queue.name,consumer_tag,channel_details.connection_name',
      })
      .catch((error: unknown) => {
        if (!(error instanceof Refusal) || error.status !== 400) throw error;
        throw new Failure('unreachable', `RabbitMQ at ${api.address} lists no consumers: turn its statistics on.`);
      }),
  ]);
  // After the bindings, so that a queue which they name and this lacks is one to doubt.
  const queues = await listQueues(api, vhost);
  if (queues.some(({ type }) => type === 'stream')) {
    consumers.push(...(await api.get<ListedConsumer[]>(['stream', 'consumers', vhost]).catch(unlessMissing([]))));
  }
  const connections: Listings['connections'] =
    consumers.length === 0
      ? []
      : await api.list(['connections'], { columns: 'name,client_properties.connection_name' });
  return { exchanges, bindings, policies, consumers, connections, queues };
}

/** Asked this way, the server has each classic queue count its messages, in place of quoting cached statistics. */
export function listQueues(api: Management, vhost: string): Promise<ListedQueue[]> {
  return api.list(['queues', vhost], {
    disable_stats: 'true',
    enable_queue_totals: 'true',
    columns: 'name,type,state,messages,arguments,policy',
  });
}

/** For a route that only a plug-in, or a later version, has. */
export function unlessMissing<Value>(fallback: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof Refusal && [400, 404, 405].includes(error.status)) return fallback;
    throw error;
  };
}
