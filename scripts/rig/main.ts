import { stopOnSignal } from '@/lib/entry/cli/commands/host/stop-on-signal';
import { startRig } from './start-rig';

const rig = await startRig();
stopOnSignal(() => rig.stop());
for (const why of Object.values(rig.missing)) console.log(`# Not started: ${why}.`);
for (const [name, value] of Object.entries(rig.variables)) console.log(`export ${name}=${value}`);
console.log('# Ctrl+C stops the servers and discards their data.');
