import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startRegistryDouble } from '@/test/registry-double';
import { scratchFolder } from '@/test/world';
import { registryConfig, type RemoteRegistryConfig } from '../registry-config';
import { registryClient } from './registry-client';

const clientOf = (settings: object) =>
  registryClient(registryConfig((path) => path).parse(settings) as RemoteRegistryConfig);
const basic = (credentials: string) => `Basic ${btoa(credentials)}`;

async function registry(options?: Parameters<typeof startRegistryDouble>[0]) {
  const double = await startRegistryDouble(options);
  onTestFinished(() => double.stop());
  return double;
}

test.each<{ how: string; settings: (url: string) => object; sent: string }>([
  {
    how: 'a user and password',
    settings: (url) => ({ url, username: 'a@b', password: 'c:d' }),
    sent: basic('a@b:c:d'),
  },
  {
    how: 'credentials in the address',
    settings: (url) => ({ url: url.replace('//', '//a%40b:c%3Ad@') }),
    sent: basic('a@b:c:d'),
  },
  { how: 'a bearer token', settings: (url) => ({ url, token: 'static' }), sent: 'Bearer static' },
  {
    how: 'OAuth',
    settings: (url) => ({ url, oauth: { tokenUrl: `${url}/token`, clientId: 'a', clientSecret: 'b' } }),
    sent: 'Bearer granted',
  },
])('signs in with $how', async ({ settings, sent }) => {
  const double = await registry();
  double.intercept = ({ url, headers }) =>
    Response.json(url.endsWith('/token') ? { access_token: 'granted' } : headers.get('authorization'));
  const client = clientOf(settings(double.url));
  expect([(await client.get('/subjects')).body, client.address]).toEqual([sent, double.url]);
});

test('trusts a private authority, and shows a client certificate', async () => {
  const cwd = scratchFolder();
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem';
  execFileSync('openssl', request.split(' '), { cwd, stdio: 'ignore' });
  const [cert, key] = [join(cwd, 'cert.pem'), join(cwd, 'key.pem')];
  const { url } = await registry({
    tls: { cert: readFileSync(cert), key: readFileSync(key), ca: readFileSync(cert), requestCert: true },
  });
  expect(await clientOf({ url, tls: { ca: cert, cert, key } }).get('/subjects')).toEqual({ status: 200, body: [] });
  await expect(clientOf({ url }).get('/subjects')).rejects.toThrow('self-signed certificate');
  await expect(clientOf({ url, tls: { ca: cert } }).get('/subjects')).rejects.toThrow("Can't reach the registry");
});

test('keeps a base path, with or without its final slash', async () => {
  const double = await registry();
  for (const base of ['/mounted/here', '/mounted/here/'])
    await clientOf({ url: double.url + base }).get('/subjects/a%2Fb');
  expect(double.requests).toEqual(Array(2).fill('GET /mounted/here/subjects/a%2Fb'));
});

test('tries again after 429 and a gateway error, but not after 404', async () => {
  const double = await registry();
  const faults = [
    new Response('', { status: 429, headers: { 'retry-after': '0' } }),
    new Response('', { status: 502 }),
  ];
  double.intercept = () => faults.shift();
  const client = clientOf({ url: double.url });
  expect((await client.get('/subjects')).status).toBe(200);
  expect((await client.get('/subjects/a/versions')).status).toBe(404);
  expect(double.requests).toHaveLength(4);
});

test('names a registry that is not there', async () => {
  const double = await startRegistryDouble();
  await double.stop();
  await expect(clientOf({ url: double.url }).get('/subjects')).rejects.toThrow(
    /Can't reach the registry at .*ECONNREFUSED/,
  );
});
