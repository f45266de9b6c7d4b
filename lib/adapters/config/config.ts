import ms from 'ms';
import { z } from 'zod';
import { oidcConfig } from '@/lib/adapters/auth/oidc-config';
import { forgeConfig } from '@/lib/adapters/forge/forge-config';
import { kafkaConfig } from '@/lib/adapters/log/log-config';
import { rabbitConfig } from '@/lib/adapters/log/rabbitmq/rabbitmq-config';
import { notifyConfig } from '@/lib/adapters/notify/notify-config';
import { registryConfig } from '@/lib/adapters/schemas/registry-config';
import type { Role } from '@/lib/domain/access/permissions';
import { clientIdPatternSchema } from '@/lib/domain/inventory/client-id';
import { payloadsConfig } from './payloads-config';

const text = z.string().min(1);

const DURATION_HINT = 'Write a duration such as 0s, 15m, 24h or 7d.';

/** In milliseconds. */
const duration = z
  .string(DURATION_HINT)
  .regex(/^\d{1,6} ?(ms|[smhd])$/i, DURATION_HINT)
  .transform((value) => ms(value as ms.StringValue));

const mode = z.enum(['enforce', 'report']);
const signOff = z.enum(['findings', 'every-change']);
const approvals = z.int().min(1).max(10);

const policy = z.strictObject({
  mode: mode.default('enforce'),
  maxEvidenceAge: duration.prefault('15m'),
  rollbackWindow: duration.prefault('24h'),
  writerWindow: duration.prefault('7d'),
  ignoreGroups: z.array(text).default(['console-consumer-*']),
  acceptSignOffsFrom: z.union([z.array(text), text.transform((one) => [one])]).default([]),
  signOff: signOff.default('findings'),
  approvals: approvals.default(1),
  requireVerification: z.boolean().default(false),
  subjects: z
    .array(
      z.strictObject({
        pattern: text,
        mode: mode.exactOptional(),
        signOff: signOff.exactOptional(),
        approvals: approvals.exactOptional(),
      }),
    )
    .default([]),
});

/** The first segment of each address that isn't an environment's page. */
const RESERVED_NAMES = [
  'api',
  'registry',
  'audit',
  'notifications',
  'settings',
  'sign-in',
  'welcome',
  'reference',
  'metrics',
];

const environmentName = z
  .string()
  .regex(/^[a-z\d][\w-]*$/i, 'Name an environment with letters, digits, "-" and "_".')
  .refine((name) => !RESERVED_NAMES.includes(name), 'This name is taken by one of our own pages.');

/** `resolvePath` makes a path in the file absolute. */
export function configSchema(resolvePath: (path: string) => string) {
  const environment = z.strictObject({
    registry: registryConfig(resolvePath),
    kafka: z.array(kafkaConfig(resolvePath)).default([]),
    rabbitmq: z.array(rabbitConfig(resolvePath)).default([]),
    /** With 0s, only at start and when asked. */
    syncInterval: duration.prefault('1m'),
    policy: policy.prefault({}),
    /** The first entry whose pattern matches a subject names its owner. */
    owners: z.array(z.strictObject({ pattern: text, team: text })).default([]),
    payloads: payloadsConfig.optional(),
    clientIdPattern: clientIdPatternSchema.optional(),
  });

  return z.strictObject({
    /** Where people reach the pages, if not at the address that the server listens on. */
    publicUrl: z.url({ protocol: /^https?$/ }).optional(),
    oidc: oidcConfig.optional(),
    notifications: notifyConfig.optional(),
    commitStatuses: z.array(forgeConfig).default([]),
    environments: z
      .record(environmentName, environment)
      .superRefine((environments, check) => {
        if (Object.keys(environments).length === 0) check.addIssue('Name at least one environment.');
        for (const [name, { policy }] of Object.entries(environments)) {
          for (const other of policy.acceptSignOffsFrom.filter((each) => !Object.hasOwn(environments, each))) {
            const path = [name, 'policy', 'acceptSignOffsFrom'];
            check.addIssue({ code: 'custom', path, message: `There is no environment "${other}".` });
          }
        }
      })
      .transform((environments) => Object.entries(environments).map(([name, settings]) => ({ name, ...settings }))),
  });
}

export type ConfigInput = z.input<ReturnType<typeof configSchema>>;

export interface Config extends z.output<ReturnType<typeof configSchema>> {
  /** Set by `readership demo` alone: no file can turn it on. */
  demo?: { accounts: { email: string; password: string; role: Role; teams: string[] }[] };
}

/** For commands that only open the store. */
export const NO_CONFIG: Config = { environments: [], commitStatuses: [] };

export type EnvironmentConfig = Config['environments'][number];
