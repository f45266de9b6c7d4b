import { z } from 'zod';
import { readPages, unexpected } from './registry-answers';
import type { RegistryAnswer, RegistryClient } from './registry-client';

const artifacts = z.object({ artifacts: z.array(z.object({ id: z.string(), groupId: z.string().nullish() })) });

/** Every subject's name, deleted ones included. `cut` is set where the registry won't give them all. */
export async function listNames(client: RegistryClient): Promise<{ all: Set<string>; cut: boolean }> {
  const namesOf = (answer: RegistryAnswer) => {
    const names = z.array(z.string()).safeParse(answer.body);
    if (answer.status === 200 && names.success) return names.data;
    throw unexpected(client, '/subjects', answer);
  };
  const listed = await readPages(client, '/subjects?deleted=true', namesOf, (name) => name);
  if (!listed.cut || !/\/ccompat\/v\d+$/.test(client.address))
    return { all: new Set(listed.rows.keys()), cut: listed.cut };

  // Apicurio 2 stops at 1,000 here, but pages its own API, which lies beside this one.
  const artifactsOf = ({ body }: RegistryAnswer) => artifacts.safeParse(body).data?.artifacts ?? [];
  const path = '/../../registry/v2/search/artifacts?orderby=createdOn';
  const { rows } = await readPages(client, path, artifactsOf, ({ groupId, id }) => JSON.stringify([groupId, id]));
  const ungrouped = [...rows.values()].filter(({ groupId }) => !groupId).map(({ id }) => id);
  return { all: new Set([...listed.rows.keys(), ...ungrouped]), cut: rows.size === 0 };
}
