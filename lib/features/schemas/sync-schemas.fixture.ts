import { onTestFinished } from 'vitest';
import { startRegistryDouble } from '@/test/registry-double';
import { createWorld, type World } from '@/test/world';

export const record = (name: string, ...fields: (string | object)[]) =>
  JSON.stringify({
    type: 'record',
    name,
    fields: fields.map((field) => (typeof field === 'string' ? { name: field, type: 'string', default: '' } : field)),
  });

export async function worldOnDouble(
  options?: Parameters<typeof startRegistryDouble>[0],
  registry: (url: string) => object = () => ({}),
) {
  const double = await startRegistryDouble(options);
  onTestFinished(() => double.stop());
  const world = await createWorld({ registry: { url: double.url, maxRequestsPerSecond: 0, ...registry(double.url) } });
  return { ...world, double };
}

/** Each subject as "MODE 1 (2) 3", with deleted versions in brackets and ! after one that can't be read. */
export async function subjectsOf({ db }: World): Promise<Record<string, string>> {
  const subjects = await db.subject.findMany({ include: { versions: { orderBy: { version: 'asc' } } } });
  return Object.fromEntries(
    subjects.map(({ name, mode, versions }) => [
      name,
      [
        mode,
        ...versions.map(
          ({ version, deleted, problem }) => `${deleted ? `(${version})` : version}${problem ? '!' : ''}`,
        ),
      ].join(' '),
    ]),
  );
}

export const statusOf = ({ db }: World) => db.sourceStatus.findFirstOrThrow({ where: { source: 'registry' } });
