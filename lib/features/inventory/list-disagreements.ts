import { z } from 'zod';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { loadInventory } from './load-inventory';
import { requireService } from './service-version-input';

export const listDisagreements = query({
  summary: 'List where manifests and recorded deployments disagree with what the logs show',
  permission: 'read',
  input: z.object({ env: name, service: name.optional(), ...paging }),
  async run({ db, config, now }, { env, service, ...page }) {
    if (service !== undefined) await requireService(db, service);
    const { disagreements } = await loadInventory({ db, environment: environmentOf({ config }, env), now });
    const all = disagreements.filter((each) => service === undefined || each.service === service);
    const { skip, take } = pageOf(page);
    return { rows: all.slice(skip, skip + take), total: all.length };
  },
});
