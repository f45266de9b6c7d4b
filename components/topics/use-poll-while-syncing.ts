import { useApi } from '@/lib/client/use-api';

/** Options for a query whose answer grows while a census runs. */
export function usePollWhileSyncing(env: string): { poll: () => number | false } {
  const syncing = useApi('GET /api/environments/{env}/sync', { env }).data?.syncing;
  return { poll: () => (syncing ? 3000 : false) };
}
