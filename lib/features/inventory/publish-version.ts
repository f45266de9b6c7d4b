import { z } from 'zod';
import { bindingsOf } from '@/lib/domain/inventory/binding';
import { manifestRequestSchema, nameSchema } from '@/lib/domain/inventory/manifest';
import { procedure } from '@/lib/features/use-case';
import { checkBindings } from './check-bindings';
import { deploySeenVersions, fitsEnvironment } from './deploy-seen-versions';
import { INVENTORY_LOCK } from './ensure-service';
import { Failure } from '@/lib/domain/failure';
import { prepareManifest } from './prepare-manifest';
import { SchemaShelf } from './schema-shelf';
import { storeVersion } from './store-version';

export const publishVersion = procedure({
  summary: "Publish a service version's manifest, so that deploying it needs only its name",
  permission: 'inventory',
  input: z.object({ version: nameSchema, manifest: manifestRequestSchema }),
  async run({ db, config, now, transact }, { version, manifest: request }) {
    const prepared = prepareManifest(request);
    const { manifest, schemas } = prepared;
    const fitting = config.environments.filter(({ name }) =>
      fitsEnvironment({ manifest: JSON.stringify(manifest) }, name),
    );
    const warnings = config.environments
      .filter((environment) => !fitting.includes(environment))
      .map(({ name }) => `It has no names for ${name}, so it can't be recorded there.`);

    // A field may have reached staging and not yet production. Each environment checks again when it is recorded there.
    const refusals: Failure[] = [];
    for (const environment of fitting) {
      const shelf = new SchemaShelf(db, environment.name, schemas);
      try {
        warnings.push(
          ...(await checkBindings({ db, environment, now }, shelf, bindingsOf(manifest, environment.name))),
        );
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        refusals.push(error);
        warnings.push(`In ${environment.name}, ${error.message}`);
      }
    }
    if (refusals[0] && refusals.length === fitting.length) throw refusals[0];

    return transact(async (transaction) => {
      await transaction.lock(INVENTORY_LOCK);
      const { outcome } = await storeVersion(transaction, version, prepared);
      for (const { name } of fitting) await deploySeenVersions(transaction, name, manifest.service);
      return { service: manifest.service, version, outcome, warnings };
    });
  },
});
