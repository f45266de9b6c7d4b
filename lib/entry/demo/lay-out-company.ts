import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { newSecret } from '@/lib/adapters/auth/secrets';
import type { Config } from '@/lib/adapters/config/config';
import { readConfig } from '@/lib/adapters/config/read-config';
import { framed, writeSnapshot } from '@/lib/adapters/log/snapshot/write-snapshot';
import { packagePath } from '@/lib/adapters/package-root';
import { SYSTEM, type Role } from '@/lib/domain/access/permissions';
import { createPerson } from '@/lib/features/access/create-person';
import { createToken } from '@/lib/features/access/tokens';
import type { Context } from '@/lib/features/context';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';

const ACCOUNTS: { email: string; role: Role; teams: string[] }[] = [
  { email: 'admin@example.com', role: 'admin', teams: [] },
  { email: 'checkout-approver@example.com', role: 'approver', teams: ['checkout'] },
  { email: 'payments-approver@example.com', role: 'approver', teams: ['payments'] },
  { email: 'checkout-engineer@example.com', role: 'member', teams: ['checkout'] },
  { email: 'auditor@example.com', role: 'viewer', teams: [] },
];

interface Company {
  config: Config;
  /** Takes the company in through the ordinary use cases, and gives an API token. */
  play(context: Context): Promise<string>;
}

export async function layOutCompany(folder: string): Promise<Company> {
  cpSync(packagePath('sample'), folder, { recursive: true });
  const records = (...ids: number[]) =>
    ids.flatMap((id) => Array.from({ length: 100 }, () => ({ value: framed(id), timestamp: Date.now() })));
  await writeSnapshot(join(folder, 'log'), {
    topics: { orders: { partitions: [records(1, 2), records(1, 2, 2)] }, payments: { partitions: [records(3, 4)] } },
    groups: {
      billing: { offsets: { orders: { 0: 150, 1: 290 } } },
      analytics: { offsets: { orders: { 0: 40, 1: 60 } } },
      'nightly-export': { offsets: { orders: { 0: 10, 1: 10 } } },
    },
  });
  const accounts = ACCOUNTS.map((account) => ({ ...account, password: newSecret() }));
  return {
    config: { ...readConfig(join(folder, 'readership.yaml')), demo: { accounts } },
    async play(context) {
      await Promise.all(accounts.map((account) => createPerson.execute(context, SYSTEM, account)));
      await syncEnvironment.run(context, { env: 'production' });
      return (await createToken.execute(context, SYSTEM, { name: 'demo', scopes: ['admin'] })).token;
    },
  };
}
