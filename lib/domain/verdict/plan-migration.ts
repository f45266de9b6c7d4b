import { directionsOf } from '@/lib/domain/compatibility/modes';
import { isPopulated, type Population } from '@/lib/domain/payloads/sample/population';
import type { Field } from '@/lib/domain/schema/model';
import { findField } from './assess-removal';
import { holderOf, newestIn } from './describe-field';
import { endOfRoutes, listOf, nameOf, timeOf, waitingFor } from './explain/explain';
import type { Written } from './history';
import type { MigrationKind, MigrationStep } from './migration';
import { outlookOf } from './outlook';
import { recordsOf } from './records-of';
import type { ReaderResult, Ruling } from './ruling';
import type { Scene } from './scene';
import type { Flow } from './traffic';

export interface Migration {
  kind: MigrationKind;
  field: string;
  /** The field that takes its place, or the successor subject. It need not exist yet. */
  replacement?: string | undefined;
  /** What a sample of real records shows of the two fields, where there is one. */
  population?: Population | undefined;
}

type Removal = Pick<Ruling, 'readers' | 'reasons'>;

/** The steps from here to a field's end. `removal` is the ruling on its removal, and `successor` the new subject's. */
export function planMigration(
  migration: Migration,
  scene: Scene,
  removal: Removal,
  successor?: Scene,
): MigrationStep[] {
  const { kind, field } = migration;
  const old = newestIn(findField(field, scene.evidence.subject, scene.history));
  if (kind === 'successor') return successorSteps(migration, scene, removal, successor);
  const known = findReaders(removal);
  const [before, after] = kind === 'removal' ? [[], []] : replacementSteps(migration, scene);
  // Nothing can be said to be done for all readers until they are all known.
  const ofReaders = [...after, ...moveReaders(field, removal)].map((each) => ({
    ...each,
    done: each.done && known.done,
  }));
  return [...before, known, ...ofReaders, ...removalSteps(field, old, scene)];
}

function step(title: string, detail: string, done: boolean, waitsFor: MigrationStep['waitsFor'] = []): MigrationStep {
  const named = waitsFor.map(({ service, serviceVersion, group }) => ({ service, serviceVersion, group }));
  return { title, detail, done, waitsFor: [...new Map(named.map((each) => [JSON.stringify(each), each])).values()] };
}

/** What records and running producers show to be written. The latest version alone shows nothing. */
function writtenNow({ traffic }: Scene): Flow[] {
  return traffic.filter(
    ({ route }) => route.kind === 'newest' || (route.kind === 'producer' && !route.writer.countsUntil),
  );
}

function producersOf(flows: readonly Flow[]): MigrationStep['waitsFor'] {
  return flows.flatMap(({ route }) => (route.kind === 'producer' ? [route.writer] : []));
}

function findReaders({ reasons }: Removal): MigrationStep {
  const gaps = reasons.filter(({ verdict }) => verdict === 'unknown');
  const detail = gaps[0]?.message ?? 'Every group is accounted for, and the evidence is fresh.';
  return step(
    'Find every reader',
    detail,
    gaps.length === 0,
    gaps.filter(({ service, group }) => service ?? group),
  );
}

/** Those that come before the readers are known, and those that come after. */
function replacementSteps(
  { kind, field, replacement, population }: Migration,
  scene: Scene,
): [MigrationStep[], MigrationStep[]] {
  const { evidence, history } = scene;
  const name = replacement ?? 'the new field';
  const hasNew = replacement === undefined ? () => false : holderOf(replacement, scene);
  const hasOld = holderOf(field, scene);
  const added = history.latest !== undefined && hasNew(history.latest);
  const current = writtenNow(scene);
  const lacking = current.filter(({ written }) => !hasNew(written));
  const populated = added && current.length > 0 && lacking.length === 0 && (!population || isPopulated(population));
  const sampled = population
    ? ` Of the last ${population.records} sampled records, ${population.old} have ${field} and ${population.replacement} have ${name}.`
    : '';

  const outlooks = evidence.readership.readers.map((reader) => {
    const { encounters, blindSpots } = outlookOf(reader, { ...scene, traffic: [], writtenOn: () => [] });
    const older = encounters.filter(({ written }) => !hasNew(written) && hasOld(written));
    return { reader, routes: older.flatMap(({ routes }) => routes), blind: blindSpots.length > 0 };
  });
  const behind = outlooks.filter(({ routes, blind }) => routes.length > 0 || blind);
  const routes = behind.flatMap((each) => each.routes);
  const date = populated && routes.length > 0 ? ` ${waitingFor(endOfRoutes(routes)).sentence}` : '';

  return [
    [
      step(
        `Add ${name}`,
        kind === 'rename'
          ? `Register a version with both ${field} and ${name}, the new one optional. An alias alone helps no old reader.`
          : `Leave ${field} in its unit, and register an optional field whose name states the new one.`,
        added,
      ),
      step('Write both', `Every producer fills in ${field} and ${name}.${sampled}`, populated, producersOf(lacking)),
    ],
    [
      step(
        `Read past the records without ${name}`,
        `A reader that still has such records ahead of it, or replays them, needs ${field} for them.${date}`,
        populated && behind.length === 0,
        behind.map(({ reader }) => reader),
      ),
    ],
  ];
}

function moveReaders(field: string, { readers }: Removal): MigrationStep[] {
  const blocking = readers.filter(({ verdict }) => verdict === 'blocked');
  const running = blocking.filter(({ countsUntil }) => countsUntil === undefined);
  const replaced = blocking.filter(({ countsUntil }) => countsUntil !== undefined);

  const until = replaced
    .map(({ countsUntil = '' }) => countsUntil)
    .sort()
    .at(-1);
  return [
    step(
      `Move the readers off ${field}`,
      'Each deploys a version that neither requires nor uses it.',
      running.length === 0,
      running,
    ),
    step(
      'Let the replaced versions go',
      until === undefined
        ? 'A replaced version counts until its rollback window ends, or it is undeployed.'
        : `${namesOf(replaced)} may be rolled back to until ${timeOf(new Date(until))}, unless undeployed sooner.`,
      blocking.length === 0,
      replaced,
    ),
  ];
}

function namesOf(readers: readonly ReaderResult[]): string {
  return listOf(readers.map(({ service = '', serviceVersion }) => nameOf({ service, serviceVersion })));
}

function removalSteps(path: string, field: Field | undefined, scene: Scene): MigrationStep[] {
  const { evidence, history } = scene;
  const holds = holderOf(path, scene);
  const { latest } = history;
  const removed = latest?.schema !== undefined && !holds(latest);
  const writing = writtenNow(scene).filter(({ written }) => holds(written));
  const wasRequired = [...findField(path, evidence.subject, history).values()].some((fields) =>
    [...fields].some(({ presence }) => presence === 'required'),
  );
  const loosen = step(
    `Make ${path} optional`,
    "The subject's mode refuses to remove a field that the version before requires.",
    removed || field?.presence !== 'required',
  );
  const reserve = field?.number === undefined ? '' : `, and add: reserved ${field.number}; reserved "${field.name}";`;
  return [
    ...(wasRequired && directionsOf(evidence.mode).includes('forward') ? [loosen] : []),
    step(
      `Remove ${path}${reserve && ', and reserve its number'}`,
      `Check and register a version without it${reserve || '.'}`,
      removed && (field?.number === undefined || isReserved(field, latest, scene)),
    ),
    step(
      'Stop writing it',
      'Every producer deploys that version.',
      removed && writing.length === 0,
      producersOf(writing),
    ),
  ];
}

function isReserved(field: Field, { schema }: Written, { history }: Scene): boolean {
  const { number = NaN } = field;
  const owners = history.schemas
    .flatMap(({ model }) => [...recordsOf(model).keys()])
    .filter(({ fields }) => fields.includes(field));
  const now = schema ? [...recordsOf(schema.model).keys()].find(({ name }) => name === owners[0]?.name) : undefined;
  return !now || (now.reserved?.numbers.some(([from, to]) => from <= number && number <= to) ?? false);
}

function successorSteps(
  { replacement }: Migration,
  scene: Scene,
  removal: Removal,
  successor?: Scene,
): MigrationStep[] {
  const { subject, readership } = scene.evidence;
  const name = replacement ?? 'the successor';
  const moved = new Set(producersOf(successor ? writtenNow(successor) : []).map(({ service }) => service));
  const producers = producersOf(writtenNow(scene));
  const behind = producers.filter(({ service }) => !moved.has(service));
  const written = successor !== undefined && writtenNow(successor).length > 0;
  const readers = [...readership.readers, ...readership.unclaimedGroups];
  // That no reader is left is the very aim here.
  const known = findReaders({ ...removal, reasons: removal.reasons.filter(({ code }) => code !== 'no-known-reader') });
  const left = known.done && readers.length === 0;
  const recent = scene.traffic.some(({ route }) => route.kind === 'recent');
  return [
    step(
      `Register ${name}`,
      'A new subject on a new topic starts with no history to fit.',
      successor?.history.latest !== undefined,
    ),
    step(
      'Write to both topics',
      `Every producer of ${subject} writes ${name} too.`,
      written && behind.length === 0,
      behind,
    ),
    known,
    step(`Move the readers to ${name}`, `Each stops reading ${subject}, and its old group is retired.`, left, readers),
    step(
      `Stop writing ${subject}`,
      'No producer declares it, and it has no recent record.',
      left && producers.length === 0 && !recent,
      producers,
    ),
  ];
}
