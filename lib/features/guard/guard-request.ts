import { z } from 'zod';
import { find } from '@/lib/adapters/schemas/registry/registry-answers';
import { registryClient, type RawAnswer, type RawRequest } from '@/lib/adapters/schemas/registry/registry-client';
import { requirePermission, type Actor } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import { classifyRequest } from '@/lib/domain/guard/classify-request';
import { contextOf, qualify } from '@/lib/domain/schema/subject-context';
import { environmentOf, type Context } from '@/lib/features/context';
import { guardDeletion } from './guard-deletion';
import { guardRegistration } from './guard-registration';
import { guardSetting } from './guard-setting';
import type { Guarded } from './guarded';

/** Stands between a pipeline and an environment's registry. */
export async function guardRequest(
  context: Context,
  actor: Actor,
  env: string,
  request: RawRequest,
): Promise<RawAnswer> {
  requirePermission(actor, 'read');
  const environment = environmentOf(context, env);
  if ('folder' in environment.registry) {
    throw new Failure('not-found', `The schemas of ${env} are a folder, so there is no registry to guard.`);
  }
  const registry = registryClient(environment.registry);
  const [path = '', query = ''] = request.path.split(/(\?.*)/);
  const wanted = classifyRequest(request.method, path);
  if (wanted.kind === 'read') return registry.relay(request);

  requirePermission(actor, 'registry');
  const guarded = { context, environment, actor, registry, request, query };
  switch (wanted.kind) {
    case 'register':
      return guardRegistration(guarded, await targetOf(guarded, wanted.subject));
    case 'delete':
      return guardDeletion(guarded, await targetOf(guarded, wanted.subject), wanted.version);
    case 'setting':
      return guardSetting(guarded, wanted.subject);
    case 'unsupported':
      throw new Failure(
        'conflict',
        `Readership can't judge ${request.method} ${path}, so it doesn't pass it on. Register a schema with POST /subjects/{subject}/versions.`,
      );
  }
}

/** Confluent swaps a subject that has an alias for its target, once. */
async function targetOf({ registry }: Guarded, subject: string): Promise<string> {
  const aliasOf = async (name: string) =>
    (await find(registry, `/config/${encodeURIComponent(name)}`, z.object({ alias: z.string().nullish() })))?.alias;
  const alias = await aliasOf(subject);
  if (!alias) return subject;
  const target = qualify(alias, contextOf(subject));
  // We send the target's own name on, which the registry would swap in its turn.
  if (await aliasOf(target))
    throw new Failure('conflict', `${subject} is an alias of ${target}, which is an alias too.`);
  return target;
}
