import { z } from 'zod';

const text = z.string().min(1);

export function registryConfig(resolvePath: (path: string) => string) {
  const path = text.transform((value) => resolvePath(value));
  const url = z.url({ protocol: /^https?$/, error: 'Write an address that begins with http:// or https://.' });
  const remote = z.strictObject({
    url,
    username: text.optional(),
    password: z.string().optional(),
    /** A static bearer token. */
    token: text.optional(),
    oauth: z.strictObject({ tokenUrl: url, clientId: text, clientSecret: text, scope: text.optional() }).optional(),
    /** Sent with every request, such as Confluent Cloud's `target-sr-cluster`. */
    headers: z.record(text, z.string()).default({}),
    /** Paths of PEM files. */
    tls: z.strictObject({ ca: path.optional(), cert: path.optional(), key: path.optional() }).optional(),
    /** Our reads share a quota with producers: 75 a second on Confluent Cloud. 0 means no limit. */
    maxRequestsPerSecond: z.coerce.number().min(0).default(40),
  });
  return z.union([remote, z.strictObject({ folder: path })]);
}

export type RegistryConfig = z.output<ReturnType<typeof registryConfig>>;
export type RemoteRegistryConfig = Extract<RegistryConfig, { url: string }>;
