import { readFileSync } from 'node:fs';
import type { KafkaConfig as ClientConfig, SASLOptions } from 'kafkajs';
import { clientCredentials } from '@/lib/adapters/auth/client-credentials';
import { Failure, messageOf } from '@/lib/domain/failure';
import type { KafkaConfig, SaslConfig } from '../log-config';

/** The configuration's TLS and SASL settings as kafkajs takes them. Files are read anew, so they can be rotated. */
export function securityOf({ ssl, sasl }: KafkaConfig): Pick<ClientConfig, 'ssl' | 'sasl'> {
  return {
    ssl: typeof ssl === 'object' ? tlsOf(ssl) : (ssl ?? sasl?.mechanism === 'aws-msk-iam'),
    sasl: sasl && saslOf(sasl),
  };
}

function tlsOf({ ca, cert, key, ...rest }: Exclude<KafkaConfig['ssl'], boolean | undefined>) {
  const read = (path: string | undefined) => {
    try {
      return path === undefined ? undefined : readFileSync(path);
    } catch (cause) {
      throw new Failure('bad-input', `A file of the ssl setting can't be read: ${messageOf(cause)}`, { cause });
    }
  };
  return { ...rest, ca: read(ca), cert: read(cert), key: read(key) };
}

/** kafkajs asks for a token for each connection, and again before the broker ends a session. */
function saslOf(sasl: SaslConfig): SASLOptions {
  switch (sasl.mechanism) {
    case 'oauthbearer':
      return {
        mechanism: 'oauthbearer',
        oauthBearerProvider: async () => ({ value: await clientCredentials(sasl), extensions: sasl.extensions }),
      };
    case 'aws-msk-iam':
      return {
        mechanism: 'oauthbearer',
        async oauthBearerProvider() {
          const { generateAuthToken } = await import('aws-msk-iam-sasl-signer-js');
          return { value: (await generateAuthToken({ region: sasl.region })).token };
        },
      };
    default:
      return { ...sasl };
  }
}
