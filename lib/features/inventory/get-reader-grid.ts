import { z } from 'zod';
import type { Reader } from '@/lib/domain/inventory/readership';
import { listFields } from '@/lib/domain/schema/find-fields';
import { dependenceOf, type Dependence } from '@/lib/domain/verdict/dependence';
import { historyOf } from '@/lib/domain/verdict/history';
import { lineageOf } from '@/lib/domain/verdict/lineage';
import { environmentOf } from '@/lib/features/context';
import { name, pageOf, paging, search, whole } from '@/lib/features/inputs';
import { unknownSubject } from '@/lib/features/schemas/load-subject';
import { query } from '@/lib/features/use-case';
import { loadEvidence } from '@/lib/features/verdicts/load-evidence';

const MAX_FIELDS = 20_000;
const READERS_A_PAGE = 20;

/** A service version may read a subject in several ways, and its cell shows the first of these that any has. */
const STRONGEST_FIRST: Dependence['kind'][] = ['needs', 'uses', 'assumed', 'unknown', 'may-use', 'omits', 'lacks'];

export const getReaderGrid = query({
  summary: 'Show how each reader of a subject stands to each field of its latest version',
  permission: 'read',
  input: z.object({ env: name, subject: name, search, ...paging, readerPage: whole.min(1).default(1) }),
  async run({ db, config, now }, { env, subject, search: text = '', readerPage, ...page }) {
    const evidence = await loadEvidence(db, environmentOf({ config }, env), subject, now);
    if (evidence.versions.length === 0) throw await unknownSubject(db, env, subject);
    const history = historyOf(evidence);
    const { readers, unclaimedGroups } = evidence.readership;
    const columns = byServiceVersion(readers);
    const shown = <Item>(items: Item[]): Item[] =>
      items.slice((readerPage - 1) * READERS_A_PAGE, readerPage * READERS_A_PAGE);

    const latest = history.latest?.schema ?? history.schemas.at(-1);
    const fields = (latest ? listFields(latest.model, MAX_FIELDS) : []).filter(({ path }) =>
      path.toLowerCase().includes(text.toLowerCase()),
    );
    const { skip, take } = pageOf(page);
    const rows = fields.slice(skip, skip + take).map(({ path }) => {
      const lineage = lineageOf([path], history);
      const cells = columns.map((reads) => {
        const kinds = reads.map((reader) => dependenceOf(reader, lineage, history).kind);
        return STRONGEST_FIRST.find((kind) => kinds.includes(kind)) ?? 'unknown';
      });
      const count = (...kinds: Dependence['kind'][]): number => cells.filter((kind) => kinds.includes(kind)).length;
      return {
        path,
        cells: shown(cells),
        dependants: count('needs', 'uses', 'assumed'),
        doubtful: count('unknown', 'may-use'),
      };
    });

    return {
      rows,
      total: fields.length,
      readers: shown(columns).map(([{ service, serviceVersion, team, countsUntil, via }]) => ({
        service,
        serviceVersion,
        team,
        countsUntil,
        via,
      })),
      readerTotal: columns.length,
      readerPageSize: READERS_A_PAGE,
      unclaimedGroups,
      confirmation: await db.unreadConfirmation.findUnique({ where: { env_subject: { env, subject } } }),
    };
  },
});

function byServiceVersion(readers: readonly Reader[]): [Reader, ...Reader[]][] {
  const columns = new Map<string, [Reader, ...Reader[]]>();
  for (const reader of readers.toSorted((a, b) => a.service.localeCompare(b.service))) {
    const key = JSON.stringify([reader.service, reader.serviceVersion]);
    const reads = columns.get(key);
    if (reads) reads.push(reader);
    else columns.set(key, [reader]);
  }
  return [...columns.values()];
}
