import { afterEach, expect, test, vi } from 'vitest';
import { kafkaConfig } from '../log-config';
import { securityOf } from './security';

afterEach(() => vi.unstubAllEnvs());

test("Amazon MSK's IAM turns TLS on, and gives a token signed by AWS's signer", async () => {
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  vi.stubEnv('AWS_PROFILE', undefined);
  vi.stubEnv('AWS_ACCESS_KEY_ID', 'AKIDEXAMPLE');
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'made-up');
  const settings = { brokers: ['kafka.example.com:9098'], sasl: { mechanism: 'aws-msk-iam', region: 'eu-west-1' } };
  const { ssl, sasl } = securityOf(kafkaConfig(String).parse(settings));

  const signed = new URL(Buffer.from((await sasl.oauthBearerProvider()).value, 'base64url').toString());
  expect([ssl, sasl.mechanism, signed.host]).toEqual([true, 'oauthbearer', 'kafka.eu-west-1.amazonaws.com']);
  expect(Object.fromEntries(signed.searchParams)).toMatchObject({
    Action: 'kafka-cluster:Connect',
    'X-Amz-Credential': expect.stringMatching(/^AKIDEXAMPLE\/\d{8}\/eu-west-1\/kafka-cluster/),
  });
});
