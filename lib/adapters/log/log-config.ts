import { z } from 'zod';

const MEBIBYTE = 1024 ** 2;
const GIBIBYTE = 1024 ** 3;

const text = z.string().min(1);
const byteCount = z.coerce.number().int().nonnegative();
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

export interface KafkaConfig {
  name?: string | undefined;
  /** Exactly one of `brokers` and `snapshot` is set. */
  brokers?: string[] | undefined;
  snapshot?: string | undefined;
  ssl?: boolean | SslConfig | undefined;
  sasl?: SaslConfig | undefined;
  /** Patterns of topic names, with `*` and `?`. */
  include?: string[] | undefined;
  exclude?: string[] | undefined;
  /** 0 means no limit. */
  maxBytesPerSecond: number;
  maxBytesPerDay: number;
}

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
      name: text.refine((name) => name !== 'registry', 'The name "registry" is taken').optional(),
      brokers: z.array(broker).min(1).optional(),
      snapshot: path.optional(),
      ssl: z.union([z.boolean(), ssl]).optional(),
      sasl: sasl.optional(),
      include: z.array(text).min(1).optional(),
      exclude: z.array(text).optional(),
      maxBytesPerSecond: byteCount.optional(),
      maxBytesPerDay: byteCount.optional(),
    })
    .refine(
      ({ brokers, snapshot }) => (brokers === undefined) !== (snapshot === undefined),
      'Give either brokers or snapshot',
    )
    .transform((log) => ({
      ...log,
      // Nobody bills for reading a folder.
      maxBytesPerSecond: log.maxBytesPerSecond ?? (log.brokers ? 50 * MEBIBYTE : 0),
      maxBytesPerDay: log.maxBytesPerDay ?? (log.brokers ? 50 * GIBIBYTE : 0),
    }));
}

/** An environment's logs by the name that their evidence is kept under: `name`, or else kafka, kafka-2 and so on. */
export function logsByName(logs: readonly KafkaConfig[]): Map<string, KafkaConfig> {
  const named = new Map<string, KafkaConfig>();
  for (const log of logs) {
    const base = log.name ?? 'kafka';
    let name = base;
    for (let count = 2; named.has(name); count++) name = `${base}-${count}`;
    named.set(name, log);
  }
  return named;
}
