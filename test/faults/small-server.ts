import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { createApi } from '@/lib/entry/http/create-api';
import { openContext } from '@/lib/entry/server/open-context';
import { startWorker } from '@/lib/entry/worker/start-worker';

// The real API and worker in one process, without the pages, which are slow to start.

process.once('disconnect', () => process.exit());
process.send!('loaded');
const [settings] = await once(process, 'message');
const context = await openContext(settings);
const api = await createApi(context, settings.store.kind);
await startWorker(context);
serve({ fetch: api.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send!(`http://127.0.0.1:${port}`));
