import { z } from 'zod';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { procedure } from '@/lib/features/use-case';
import { troubleBroughtBy } from '@/lib/features/verdicts/rule-on-deployment';
import { deploySeenVersions } from './deploy-seen-versions';
import { INVENTORY_LOCK } from './ensure-service';
import { loadCandidate } from './load-candidate';
import { resolveServiceVersion, serviceVersionInput } from './service-version-input';
import { setRunning } from './set-running';
import { storeVersion } from './store-version';

export const recordDeployment = procedure({
  summary: 'Record that a service version runs here, by its manifest or, once published, by its name',
  permission: 'inventory',
  input: serviceVersionInput.extend({ env: name, alongside: z.boolean().default(false) }),
  async run({ db, config, now, transact }, input) {
    const { env, version, alongside } = input;
    const environment = environmentOf({ config }, env);
    const prepared = await resolveServiceVersion(db, input);
    const { manifest } = prepared;
    const { subjects, warnings } = await loadCandidate(db, environment, input, now);
    const trouble = await troubleBroughtBy({ db, environment, now }, subjects);

    return transact(async (transaction) => {
      await transaction.lock(INVENTORY_LOCK);
      // Read again under the lock, so that recording by name never undoes a correction made meanwhile.
      const { row, outcome } = await storeVersion(
        transaction,
        version,
        input.manifest ? prepared : await resolveServiceVersion(transaction.tx, input),
      );
      const service = { id: row.serviceId, name: manifest.service };
      const { started, replaced } = await setRunning(transaction, { env, service, versions: [row], alongside });
      await deploySeenVersions(transaction, env, service.name);
      const countsUntil = new Date(transaction.now.getTime() + environment.policy.rollbackWindow);
      return {
        service: service.name,
        version,
        env,
        changed: outcome !== 'unchanged' || started.length + replaced.length > 0,
        corrected: outcome === 'corrected',
        replaced: replaced.map((each) => ({ version: each, countsUntil })),
        trouble,
        warnings,
      };
    });
  },
});
