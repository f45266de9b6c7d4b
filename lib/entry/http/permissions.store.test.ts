import { expect, test } from 'vitest';
import { ROLES, SCOPES } from '@/lib/domain/access/permissions';
import { apiOf } from '@/test/api';
import { createWorld } from '@/test/world';
import { operations } from './operations';

const ENV = '/api/environments/{env}';
const SUBJECT = `${ENV}/subjects/{subject}`;
const TOPIC = `${ENV}/topics/{topic}`;

const fromRole = (role: (typeof ROLES)[number]) => ROLES.slice(ROLES.indexOf(role));
const tokens = (...scopes: readonly string[]) => scopes.map((scope) => `token:${scope}`);
const gets = (...paths: string[]) => paths.map((path) => `GET ${path}`);
const beneath = (parent: string, ...names: string[]) => [parent, ...names.map((name) => `${parent}/${name}`)];

/** Who may call what. It is written apart from the use cases, so that changing a permission takes two edits. */
const TABLE: { callers: readonly string[]; operations: string[] }[] = [
  {
    callers: ['nobody', ...ROLES, ...tokens(...SCOPES)],
    operations: [
      ...gets('/api/health', '/api/live', '/api/editor-schemas/{file}', '/api/sign-in-options', '/api/invitation'),
      'POST /api/invitation/accept',
    ],
  },
  {
    callers: [...ROLES, ...tokens(...SCOPES)],
    operations: [
      ...gets(
        ...beneath(
          ENV,
          'sync',
          'overview',
          'search',
          'waiting-reviews',
          'subjects',
          'asyncapi',
          'topics',
          'services',
        ).slice(1),
        ...beneath(ENV, 'groups', 'groups/{group}', 'disagreements', 'graph', 'troubles', 'drift', 'reviews').slice(1),
        ...beneath(`${ENV}/fields`, 'deprecated', 'unused', 'export').slice(1),
        ...beneath(`${ENV}/services/{service}`, 'deployments', 'versions', 'fixtures'),
        ...beneath(
          SUBJECT,
          'versions',
          'tree',
          'diff',
          'matrix',
          'matrix/cell',
          'contract',
          'contract/revisions',
          'paths',
        ),
        ...beneath(
          SUBJECT,
          'readers',
          'versions/{version}/can-i-delete',
          'fields/{path}',
          'fields/{path}/export',
        ).slice(1),
        ...beneath(
          TOPIC,
          'retained',
          'map',
          'partitions/{partition}',
          'groups',
          'poison',
          'dead-letters',
          'queues',
          'sample',
        ),
        ...beneath('/api/reviews/{id}', 'evidence'),
        ...beneath('/api/audit', 'export', 'verify', 'registrations'),
        ...[
          '/api/checks/{id}',
          '/api/session',
          '/api/teams',
          '/api/payload-checks',
          '/api/metrics',
          '/api/notifications',
        ],
      ),
      `POST ${SUBJECT}/diff`,
      `POST ${ENV}/fixtures`,
    ],
  },
  {
    callers: [...fromRole('member'), ...tokens('check', 'admin')],
    operations: [
      `POST ${ENV}/sync`,
      `POST ${ENV}/can-i-deploy`,
      `POST ${SUBJECT}/checks`,
      'POST /api/reviews/{id}/withdraw',
      'POST /api/reviews/{id}/recheck',
    ],
  },
  {
    callers: [...fromRole('member'), ...tokens('inventory', 'admin')],
    operations: [
      'POST /api/service-versions',
      ...['deployments', 'undeployments', 'claims', 'releases', 'verifications'].map((name) => `POST ${ENV}/${name}`),
      `PUT ${ENV}/deployments`,
      `DELETE ${SUBJECT}/unread`,
    ],
  },
  {
    callers: [...fromRole('member'), ...tokens('contracts', 'admin')],
    operations: [
      `PUT ${SUBJECT}/contract`,
      `POST ${ENV}/drift/{id}/dismissal`,
      `PUT ${SUBJECT}/fields/{path}/deprecation`,
      `DELETE ${SUBJECT}/fields/{path}/deprecation`,
    ],
  },
  {
    callers: fromRole('member'),
    operations: [
      'POST /api/reviews/{id}/comments',
      'POST /api/reviews/{id}/decisions/{decision}/revoke',
      'POST /api/marked-changes',
      'POST /api/notifications/read',
      'GET /api/tokens',
      'POST /api/tokens',
      'DELETE /api/tokens/{id}',
    ],
  },
  { callers: [...fromRole('approver'), ...tokens('payloads')], operations: ['POST /api/payload-checks/real'] },
  { callers: fromRole('approver'), operations: ['POST /api/reviews/{id}/decisions'] },
  {
    callers: [...fromRole('approver'), ...tokens('admin')],
    operations: [`POST ${ENV}/retirements`, `PUT ${SUBJECT}/unread`],
  },
  {
    callers: ['admin'],
    operations: [
      'POST /api/waivers',
      'DELETE /api/waivers/{id}',
      'POST /api/invitations',
      'GET /api/people',
      'PUT /api/people/{email}',
      'DELETE /api/people/{email}',
    ],
  },
];

test('the table knows every operation, once', () => {
  expect(TABLE.flatMap((row) => row.operations).sort()).toEqual(operations.map(({ key }) => key).sort());
});

test('every operation lets in just those that the table names, and refuses the rest', async () => {
  const { send, signUp, token } = await apiOf(await createWorld());
  const callers = new Map<string, Record<string, string>>([['nobody', {}]]);
  for (const role of ROLES) callers.set(role, await signUp(role, role));
  for (const scope of SCOPES) callers.set(`token:${scope}`, await token(scope));

  for (const { key, method, path } of operations) {
    const admitted: string[] = [];
    for (const [name, headers] of callers) {
      const address = path.replace('{env}', 'test').replace(/\{\w+\}/g, '1');
      const { status, body } = await send(
        headers,
        method,
        address,
        method === 'GET' || method === 'DELETE' ? undefined : {},
      );
      await body?.cancel();
      expect.soft(status, `${key} as ${name}`).toBeLessThan(500);
      if (status !== (name === 'nobody' ? 401 : 403)) admitted.push(name);
    }
    expect.soft(admitted.sort(), key).toEqual(TABLE.find((row) => row.operations.includes(key))?.callers.toSorted());
  }
});

test('the OpenAPI description has every operation, with the shape of its answer', async () => {
  const { send } = await apiOf(await createWorld());
  const { paths } = await (await send({}, 'GET', '/api/openapi.json')).json();
  expect(operations.filter(({ method, path }) => !paths[path]?.[method.toLowerCase()]?.summary)).toEqual([]);
  const decide = paths['/api/reviews/{id}/decisions'].post;
  expect(decide.requestBody.content['application/json'].schema.required).toEqual(
    expect.arrayContaining(['decision', 'reason', 'findings']),
  );
  expect(decide.responses[200].content['application/json'].schema.properties.state.enum).toContain('approved');
});
