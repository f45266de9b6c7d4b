import { readdirSync } from 'node:fs';
import { operations } from '@/lib/entry/http/operations';
import { subjectName } from './estate';
import { playWrites } from './play-writes';
import type { Input, Visitor } from './visitor';

const IN_ENV = 'GET /api/environments/{env}';

/** These answer with the whole estate, and so have a benchmark of their own: bench/exports.ts. */
export const STREAMS = {
  'GET /api/audit/export': 'auditEntries',
  'GET /api/audit/verify': 'auditEntries',
  'GET /api/audit/registrations': 'subjects',
  [`${IN_ENV}/fields/export`]: 'subjects',
  [`${IN_ENV}/asyncapi`]: 'subjects',
} as const;

/** Timed at the start of each phase with a sync, since it starts one. */
export const START_SYNC = 'POST /api/environments/{env}/sync';

const PAGES = readdirSync('app', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('page.tsx'))
  .map((file) => `/${file}`.replace(/\/\([^)]+\)|\/page\.tsx$/g, '').replace(/\[(\w+)\]/g, '{$1}'))
  .map((path) => `GET ${path || '/'}`);

/** The first is what a route is called with. Any others are the filters that make it do different work. */
function inputsOf({ review, check }: Record<'review' | 'check', number>): Record<string, Input[]> {
  const subject = subjectName(0);
  const search = { search: '-7' };
  return {
    [`${IN_ENV}/search`]: [{ search: 'topic-7' }, { search: 'field_3' }, { search: 'nothing' }],
    [`${IN_ENV}/subjects`]: [{}, search, { state: 'unreviewed' }, { owner: 'team-0', mode: 'BACKWARD' }],
    [`${IN_ENV}/subjects/{subject}/matrix/cell`]: [{ reader: 1, writer: 5 }],
    [`${IN_ENV}/asyncapi`]: [{ subject }],
    [`${IN_ENV}/topics`]: [{}, search, { only: 'poison' }, { sort: 'records' }],
    [`${IN_ENV}/services`]: [{}, search],
    [`${IN_ENV}/services/{service}/fixtures`]: [{ version: '1' }],
    [`${IN_ENV}/groups`]: [{}, search, { standing: 'unclaimed' }, { standing: 'declared' }],
    [`${IN_ENV}/disagreements`]: [{}, { service: 'service-9' }],
    [`${IN_ENV}/graph`]: [{ kind: 'subject', name: subject }],
    [`${IN_ENV}/fields/unused`]: [{}, search],
    'GET /api/reviews/{id}': [{ id: review }],
    'GET /api/reviews/{id}/evidence': [{ id: review }],
    'GET /api/payload-checks': [{ review }],
    'GET /api/audit': [
      {},
      { subject },
      { action: 'review.opened', actor: 'token pipeline-3' },
      { action: 'check.made', subject: subjectName(1) },
      { to: new Date(Date.now() - 180 * 24 * 3_600_000).toISOString().slice(0, 10) },
    ],
    'GET /{env}/consumers': [{}, { tab: 'groups', standing: 'unclaimed' }, { tab: 'disagreements' }],
    'GET /{env}/reviews/{id}': [{ id: review }],
    'GET /{env}/reviews/checks/{id}': [{ id: check }],
  };
}

/** Visits every page and operation that the route lists hold. It throws for one that it has no input for. */
export async function playRound(visitor: Visitor, round: number): Promise<void> {
  const timesOf = (route: string) => visitor.times.get(route)?.length ?? 0;
  const routes = [...operations.map(({ key }) => key), ...PAGES].filter((route) => route !== START_SYNC);
  const before = new Map(routes.map((route) => [route, timesOf(route)]));
  const inputs = inputsOf(await playWrites(visitor, round));

  for (const route of routes) {
    if (timesOf(route) !== before.get(route) || (route in STREAMS && !inputs[route])) continue;
    if (!route.startsWith('GET ')) throw new Error(`${route} has no input. Give it one in bench/scale/play-writes.ts.`);
    for (const [index, input] of (inputs[route] ?? [{}]).entries()) {
      const variant = index === 0 ? undefined : new URLSearchParams(input as Record<string, string>).toString();
      await visitor.visit(route, input, { variant, status: route === 'GET /' ? 307 : 200 });
    }
  }
  await visitor.visit(
    `${IN_ENV}/subjects/{subject}`,
    { subject: 'topic-7-valeu' },
    { variant: 'misspelt', status: 404 },
  );
}
