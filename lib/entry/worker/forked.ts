import { once } from 'node:events';
import { openContext, type Settings } from '@/lib/entry/server/open-context';
import { startWorker } from './start-worker';

// Every write is one transaction, so the worker can end at any moment: what was running is due again.
process.once('disconnect', () => process.exit());
// Ctrl+C reaches the whole process group. The server ends the worker once it has stopped answering.
process.on('SIGINT', () => undefined);

process.send?.('ready');
const [settings] = (await once(process, 'message')) as [Settings];
await startWorker(await openContext(settings));
