import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { Hono, type HonoRequest } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { checkMode } from '@/lib/domain/compatibility/check-mode';
import { MODES, type Mode } from '@/lib/domain/compatibility/modes';
import type { FormatName } from '@/lib/domain/formats/format';
import { formats, parseSchema } from '@/lib/domain/formats/formats';
import { contextOf } from '@/lib/domain/schema/subject-context';

export const FLAVOURS = ['confluent-8', 'confluent-7', 'karapace', 'apicurio-3', 'redpanda'] as const;

export interface Row {
  subject: string;
  version: number;
  id: number;
  schema: string;
  schemaType?: FormatName;
  references?: { name: string; subject: string; version: number }[];
  deleted?: boolean;
}

type Body = Pick<Row, 'schema' | 'schemaType' | 'references'>;

interface Options {
  flavour?: (typeof FLAVOURS)[number];
  /** The largest page that it gives. */
  pageSize?: number;
  delayMs?: number;
  tls?: ServerOptions;
}

function refuse(code: number, status = code > 999 ? Math.floor(code / 100) : code): never {
  throw new HTTPException(status as 404, { res: Response.json({ error_code: code, message: `Error ${code}` }) });
}

/**
 * A registry on loopback, for what the real one in the rig is too old to do: soft deletes, bulk listing, inherited
 * modes and contexts. Its own test replays a real registry's recorded answers against it.
 */
export async function startRegistryDouble({
  flavour = 'confluent-8',
  pageSize = 1000,
  delayMs = 0,
  tls,
}: Options = {}) {
  const subjects = new Map<string, Row[]>();
  const configs = new Map<string, { compatibilityLevel?: Mode; alias?: string }>([
    ['', { compatibilityLevel: 'BACKWARD' }],
  ]);
  const ids = new Map<string, number>();
  const double = {
    subjects,
    configs,
    /** `METHOD /path?query` of each request. */
    requests: [] as string[],
    /** Answers in the registry's place, where it gives an answer. */
    intercept: undefined as ((request: Request) => Response | undefined | Promise<Response | undefined>) | undefined,
    /** Stores a version without any check, and gives it. */
    add(subject: string, body: Body, identity = body.schema): Row {
      const rows = subjects.get(subject) ?? [];
      const id = ids.get(identity) ?? ids.size + 1;
      const row = { subject, version: (rows.at(-1)?.version ?? 0) + 1, id, ...body };
      ids.set(identity, id);
      subjects.set(subject, [...rows, row]);
      return row;
    },
  };

  // `flat` would take most of a large listing's time.
  const allRows = () => ([] as Row[]).concat(...subjects.values());
  const asks = (req: HonoRequest, flag: string) => req.query(flag) === 'true';
  const visible = (rows: Row[], req: HonoRequest) => rows.filter(({ deleted }) => !deleted || asks(req, 'deleted'));
  const shown = ({ deleted, ...row }: Row) => (flavour === 'confluent-8' ? { ...row, deleted: deleted ?? false } : row);
  const page = <Item>(items: Item[], req: HonoRequest) =>
    flavour === 'karapace'
      ? items
      : items
          .slice(Number(req.query('offset') ?? 0))
          .slice(0, Math.min(pageSize, Number(req.query('limit') ?? pageSize)));
  const rowsOf = (req: HonoRequest, all = false) => {
    const stored = subjects.get(req.param('subject')!) ?? [];
    const rows = all ? stored : visible(stored, req);
    return rows.length > 0 ? rows : refuse(40401);
  };
  const rowOf = (req: HonoRequest, all = false) => {
    const [rows, version] = [rowsOf(req, all), req.param('version')!];
    if (version === 'latest') return rows.at(-1)!;
    return /^\d+$/.test(version)
      ? (rows.find((row) => row.version === Number(version)) ?? refuse(40402))
      : refuse(42202);
  };
  const parse = ({ schema, schemaType = 'AVRO', references = [] }: Body) => {
    const resolved = references.map(({ name, subject, version }) => ({
      name,
      schema: subjects.get(subject)?.find((row) => row.version === version)?.schema ?? refuse(42201),
    }));
    try {
      return parseSchema(schemaType, { schema, references: resolved });
    } catch {
      return refuse(42201);
    }
  };
  const identityOf = (body: Body) => ((schema) => formats[schema.format].print(schema))(parse(body));
  const modeOf = (subject: string) =>
    [subject, contextOf(subject) ?? '', ''].map((name) => configs.get(name)?.compatibilityLevel).find(Boolean)!;
  const findRow = (rows: Row[], body: Body) => rows.find((row) => identityOf(row) === identityOf(body));

  const app = new Hono()
    .use(async ({ req }, next) => {
      double.requests.push(`${req.method} ${req.url.replace(/^\w+:\/\/[^/]+/, '')}`);
      if (delayMs > 0) await sleep(delayMs);
      return (await double.intercept?.(req.raw)) ?? next();
    })
    .get('/schemas', ({ req, json, notFound }) => {
      if (flavour === 'redpanda') return notFound();
      if (flavour === 'apicurio-3') return json([]);
      const withDeleted = asks(req, 'deleted') !== (flavour === 'karapace');
      const rows = allRows().filter(({ deleted }) => withDeleted || !deleted);
      return json(page(rows, req).map(shown));
    })
    .get('/schemas/ids/:id', ({ req, json }) => {
      const { schema, schemaType, references } =
        allRows().find(({ id }) => id === Number(req.param('id'))) ?? refuse(40403);
      return json({ schema, schemaType, references });
    })
    .get('/subjects', ({ req, json }) => {
      const names = [...subjects].filter(([, rows]) => visible(rows, req).length > 0).map(([name]) => name);
      return json(page(names, req));
    })
    .get('/subjects/:subject/versions', ({ req, json }) => json(rowsOf(req).map(({ version }) => version)))
    .get('/subjects/:subject/versions/:version', ({ req, json }) => json(shown(rowOf(req))))
    .post('/subjects/:subject', async ({ req, json }) =>
      json(shown(findRow(rowsOf(req), await req.json()) ?? refuse(40403))),
    )
    .post('/subjects/:subject/versions', async ({ req, json }) => {
      const body = await req.json<Body>().catch(() => refuse(422));
      if (!Object.hasOwn(formats, body.schemaType ?? 'AVRO')) refuse(422);
      const subject = configs.get(req.param('subject'))?.alias ?? req.param('subject');
      const live = (subjects.get(subject) ?? []).filter(({ deleted }) => !deleted);
      const known = findRow(live, body);
      const versions = live.map((row) => ({ version: row.version, schema: parse(row) }));
      if (!known && !checkMode({ mode: modeOf(subject), proposal: parse(body), versions }).accepted) refuse(409);
      return json({ id: (known ?? double.add(subject, body, identityOf(body))).id });
    })
    .on('DELETE', ['/subjects/:subject', '/subjects/:subject/versions/:version'], ({ req, json }) => {
      const isOne = req.param('version') !== undefined;
      const rows = isOne ? [rowOf(req, true)] : rowsOf(req, true);
      const references = allRows().flatMap((row) => row.references ?? []);
      if (rows.some((row) => references.some((each) => each.subject === row.subject && each.version === row.version)))
        refuse(42206);
      const areDeleted = rows.every(({ deleted }) => deleted);
      if (asks(req, 'permanent') !== areDeleted) refuse(areDeleted ? 40406 : 40405);
      if (areDeleted)
        subjects.set(
          rows[0]!.subject,
          rowsOf(req, true).filter((row) => !rows.includes(row)),
        );
      for (const row of rows) row.deleted = true;
      return json(isOne ? rows[0]!.version : rows.map(({ version }) => version));
    })
    .get('/config/:subject?', ({ req, json }) => {
      const subject = req.param('subject') ?? '';
      return json(
        asks(req, 'defaultToGlobal')
          ? { compatibilityLevel: modeOf(subject) }
          : (configs.get(subject) ?? refuse(40408)),
      );
    })
    .put('/config/:subject?', async ({ req, json }) => {
      const { compatibility } = await req.json();
      if (!MODES.includes(compatibility)) refuse(42203);
      configs.set(req.param('subject') ?? '', { compatibilityLevel: compatibility });
      return json({ compatibility });
    })
    .delete('/config/:subject', ({ req, json }) => {
      configs.delete(req.param('subject'));
      return json({ compatibility: modeOf('') });
    })
    .notFound(() => Response.json({ error_code: 404, message: 'Not Found' }, { status: 404 }));

  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = (tls ? createSecureServer(tls, listener) : createServer(listener)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(double, {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  });
}
