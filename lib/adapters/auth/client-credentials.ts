import { z } from 'zod';
import { Failure, messageOf } from '@/lib/domain/failure';

interface Client {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string | undefined;
}

const grant = z.object({ access_token: z.string().min(1), expires_in: z.coerce.number().default(60) });
const tokens = new WeakMap<Client, { value: string; renewAt: number }>();

/** An OAuth access token for a client of the configuration, renewed once half its life has passed. */
export async function clientCredentials(client: Client): Promise<string> {
  const known = tokens.get(client);
  if (known && Date.now() < known.renewAt) return known.value;

  const { tokenUrl, clientId, clientSecret, scope } = client;
  try {
    const response = await fetch(tokenUrl, {
      method: 'POST',
      headers: { authorization: `Basic ${btoa([clientId, clientSecret].map(encodeURIComponent).join(':'))}` },
      body: new URLSearchParams({ grant_type: 'client_credentials', ...(scope === undefined ? {} : { scope }) }),
      redirect: 'error',
      signal: AbortSignal.timeout(10_000),
    });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    const { data } = grant.safeParse(await response.json().catch(() => undefined));
    if (!data) throw new Error('its answer holds no access token');
    tokens.set(client, { value: data.access_token, renewAt: Date.now() + data.expires_in * 500 });
    return data.access_token;
  } catch (cause) {
    const why = messageOf(cause instanceof Error && cause.cause ? cause.cause : cause);
    throw new Failure('unreachable', `${new URL(tokenUrl).origin} gave no OAuth token: ${why}.`, { cause });
  }
}
