import { z } from 'zod';
import { openSchemaSource } from '@/lib/adapters/schemas/open-schema-source';
import { jsonOf, type RawAnswer } from '@/lib/adapters/schemas/registry/registry-client';
import { refusalOf } from '@/lib/domain/access/permissions';
import { queueSync } from '@/lib/features/sync/request-sync';
import { record, transact } from '@/lib/features/transact';
import type { Guarded } from './guarded';

/** Only these are audited by value: the rest of a body may hold keys. */
const settings = z.object({ compatibility: z.string(), mode: z.string(), alias: z.string() }).partial();

/** Changing a mode or a setting takes an admin's token, and is audited. */
export async function guardSetting(guarded: Guarded, subject: string | undefined): Promise<RawAnswer> {
  const { context, environment, actor, registry, request } = guarded;
  const refused = refusalOf(actor, 'administer');
  if (refused) {
    if (subject !== undefined && (await changesNothing(guarded, subject))) {
      return { status: 200, headers: { 'content-type': 'application/json' }, body: request.body ?? '' };
    }
    throw refused;
  }
  // Before the registry hears of it, so that no change goes unrecorded if we die in between.
  const env = environment.name;
  const { method, path } = request;
  const details = { method, path, ...settings.safeParse(jsonOf(request)).data };
  const summary = `Sent ${method} ${path} to the registry`;
  await record(context, actor, { action: 'guard.setting-changed', env, subject, summary, details });
  const answer = await registry.relay(request);
  await transact(context, actor, (transaction) => queueSync(transaction, env));
  return answer;
}

/** One client sets a subject's mode after every first registration, and fails if it may not. */
async function changesNothing({ environment, request }: Guarded, subject: string): Promise<boolean> {
  const wanted = z.strictObject({ compatibility: z.string() }).safeParse(jsonOf(request)).data?.compatibility;
  if (request.method !== 'PUT' || wanted === undefined) return false;
  const source = openSchemaSource(environment.registry);
  return wanted === ((await source.ownMode(subject)) ?? (await source.globalMode()));
}
