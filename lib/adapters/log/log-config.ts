import { z } from 'zod';
import type { RabbitConfig } from './rabbitmq/rabbitmq-config';
import { type LogSettings, logSettings, withDefaultLimits } from './log-settings';

const text = z.string().min(1);
const broker = z.string().regex(/^(\[[\da-f:.]+\]|[^\s:/,]+):\d{1,5}$/i, 'Write a broker as host:port');

const sasl = z.preprocess(
  (value) =>
    typeof value === 'object' && value !== null && 'mechanism' in value && typeof value.mechanism === 'string'
      ? { ...value, mechanism: value.mechanism.toLowerCase() }
      : value,
  z.discriminatedUnion('mechanism', [
    z.strictObject({ mechanism: z.enum(['plain', 'scram-sha-256', 'scram-sha-512']), username: text, password: text }),
    z.strictObject({
      mechanism: z.literal('oauthbearer'),
      tokenUrl: z.url({ protocol: /^https?$/ }),
      clientId: text,
      clientSecret: text,
      scope: text.optional(),
      extensions: z.record(z.string(), z.string()).optional(),
    }),
    z.strictObject({ mechanism: z.literal('aws-msk-iam'), region: text }),
  ]),
);

export type SaslConfig = z.output<typeof sasl>;

/** `ca`, `cert` and `key` are paths of PEM files. */
export interface SslConfig {
  ca?: string | undefined;
  cert?: string | undefined;
  key?: string | undefined;
  passphrase?: string | undefined;
  servername?: string | undefined;
}

export interface KafkaConfig extends LogSettings {
  /** Exactly one of `brokers` and `snapshot` is set. */
  brokers?: string[] | undefined;
  snapshot?: string | undefined;
  ssl?: boolean | SslConfig | undefined;
  sasl?: SaslConfig | undefined;
}

export type LogConfig = KafkaConfig | RabbitConfig;

/** One entry of the configuration's `kafka:` list. */
export function kafkaConfig(resolvePath: (path: string) => string): z.ZodType<KafkaConfig> {
  const path = text.transform((value) => resolvePath(value));
  const ssl = z
    .strictObject({
      ca: path.optional(),
      cert: path.optional(),
      key: path.optional(),
      passphrase: text.optional(),
      servername: text.optional(),
    })
    .refine(({ cert, key }) => (cert === undefined) === (key === undefined), 'Give cert and key together');

  return z
    .strictObject({
      ...logSettings,
      brokers: z.array(broker).min(1).optional(),
      snapshot: path.optional(),
      ssl: z.union([z.boolean(), ssl]).optional(),
      sasl: sasl.optional(),
    })
    .refine(
      ({ brokers, snapshot }) => (brokers === undefined) !== (snapshot === undefined),
      'Give either brokers or snapshot',
    )
    .transform((log) => withDefaultLimits(log, log.brokers ? 'server' : 'folder'));
}

/** An environment's logs by the name that their evidence is kept under: `name`, or else kafka, kafka-2, rabbitmq and so on. */
export function logsOf({
  kafka,
  rabbitmq,
}: Record<'kafka' | 'rabbitmq', readonly LogConfig[]>): Map<string, LogConfig> {
  const named = new Map<string, LogConfig>();
  for (const log of [...kafka, ...rabbitmq]) {
    const base = log.name ?? ('url' in log ? 'rabbitmq' : 'kafka');
    let name = base;
    for (let count = 2; named.has(name); count++) name = `${base}-${count}`;
    named.set(name, log);
  }
  return named;
}
