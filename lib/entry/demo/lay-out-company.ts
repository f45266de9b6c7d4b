import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { newSecret } from '@/lib/adapters/auth/secrets';
import type { Config } from '@/lib/adapters/config/config';
import { readConfig } from '@/lib/adapters/config/read-config';
import { packagePath } from '@/lib/adapters/package-root';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { createToken } from '@/lib/features/access/tokens';
import type { Context } from '@/lib/features/context';
import { ACCOUNTS } from './accounts';
import { playHistory } from './play-history';

interface Company {
  config: Config;
  /** Takes the company in, and gives an API token. */
  play(context: Context): Promise<string>;
}

/** Puts the sample company's files in a folder. */
export function layOutCompany(folder: string): Company {
  cpSync(packagePath('sample'), folder, { recursive: true });
  const accounts = ACCOUNTS.map((account) => ({ ...account, password: newSecret() }));
  return {
    config: { ...readConfig(join(folder, 'readership.yaml')), demo: { accounts } },
    async play(context) {
      await playHistory(context, folder);
      return (await createToken.execute(context, SYSTEM, { name: 'demo', scopes: ['admin'] })).token;
    },
  };
}
