import { z } from 'zod';
import { type LogSettings, logSettings, withDefaultLimits } from '../log-settings';

const text = z.string().min(1);

const route = z.strictObject({
  /** The default exchange is "" or amq.default. */
  exchange: z.string().transform((name) => (name === 'amq.default' ? '' : name)),
  /** With * and # as in a topic binding. Left out, its messages may have any key. */
  routingKey: z.union([z.array(z.string()).min(1), z.string().transform((key) => [key])]).default(['#']),
});

export type SubjectRoute = z.output<typeof route>;

export interface RabbitConfig extends LogSettings {
  /** Of the management API. */
  url: string;
  username?: string | undefined;
  password?: string | undefined;
  vhost: string;
  subjects: Record<string, SubjectRoute[]>;
  /** Where streams are read. By default the host of `url`, on the port that the server reports. */
  amqpUrl?: string | undefined;
  /** Paths of PEM files. */
  tls?: { ca?: string | undefined; cert?: string | undefined; key?: string | undefined } | undefined;
  /** The header in which a stream's messages have their schema id. */
  schemaIdHeader?: string | undefined;
  /** How far a quorum queue's message count may be behind. */
  countLagSeconds: number;
}

/** One entry of the configuration's `rabbitmq:` list. */
export function rabbitConfig(resolvePath: (path: string) => string) {
  const path = text.transform((value) => resolvePath(value)).optional();
  return z
    .strictObject({
      ...logSettings,
      url: z.url({ protocol: /^https?$/, error: "Write the management API's address, with http:// or https://." }),
      username: text.optional(),
      password: z.string().optional(),
      vhost: text.default('/'),
      subjects: z.record(text, z.union([z.array(route).min(1), route.transform((one) => [one])])).default({}),
      amqpUrl: z.url({ protocol: /^amqps?$/, error: 'Write an address with amqp:// or amqps://.' }).optional(),
      tls: z.strictObject({ ca: path, cert: path, key: path }).optional(),
      schemaIdHeader: text.optional(),
      countLagSeconds: z.coerce.number().min(0).max(300).default(10),
    })
    .transform((log): RabbitConfig => withDefaultLimits(log, 'server'));
}
