import { randomUUID } from 'node:crypto';
import { connect, type Options } from 'amqplib';
import { onTestFinished } from 'vitest';
import { administer, type RabbitRig } from '@/scripts/rig/rabbitmq';

/** A virtual host of a test's own, and a user with the least permissions that docs/rabbitmq.md lists. */
export async function createHost(rig: RabbitRig) {
  const [vhost, username] = [`shop/${randomUUID()}`, randomUUID()];
  const path = encodeURIComponent(vhost);
  const put = (address: string, body?: object) => administer(rig, 'PUT', address, body);
  const permit = (read: string) => put(`permissions/${path}/${username}`, { configure: '^$', write: '^$', read });
  await put(`vhosts/${path}`);
  await put(`permissions/${path}/guest`, { configure: '.*', write: '.*', read: '.*' });
  await put(`users/${username}`, { password: 'sécret', tags: 'monitoring' });
  await permit('^$');

  async function open(name?: string) {
    const address = { hostname: '127.0.0.1', port: rig.amqpPort, vhost: path };
    const connection = await connect(address, { noDelay: true, clientProperties: { connection_name: name } });
    onTestFinished(() => connection.close());
    return connection.createConfirmChannel();
  }
  const channel = await open();

  return {
    path,
    settings: { url: rig.url, vhost, username, password: 'sécret' },
    channel,
    open,
    permit,
    put,
    /** Declares a queue, bound to each [exchange, key]. */
    async queue(name: string, bindings: string[][] = [], settings: object = {}) {
      await channel.assertQueue(name, { arguments: settings });
      for (const [exchange = '', key = ''] of bindings) await channel.bindQueue(name, exchange, key);
    },
    async publish(exchange: string, key: string, bodies: Uint8Array[], options?: Options.Publish) {
      for (const body of bodies) channel.publish(exchange, key, Buffer.from(body), options);
      await channel.waitForConfirms();
    },
  };
}
