import pLimit from 'p-limit';
import { sha256 } from '@/lib/domain/hash';
import { parseAnswer, type RawAnswer, type RegistryClient } from './registry-client';

const READS_AT_ONCE = 4;

interface Recording {
  client: RegistryClient;
  /** Makes each read again, up to the first whose answer differs. Nothing is parsed or kept. */
  areUnchanged: () => Promise<boolean>;
}

/** A client that remembers a hash of each answer. */
export function recordReads(client: RegistryClient): Recording {
  const hashes: [path: string, hash: string][] = [];
  const hashOf = ({ status, body }: RawAnswer) => `${status} ${sha256(body)}`;
  return {
    client: {
      ...client,
      async get(path) {
        const answer = await client.getRaw(path);
        hashes.push([path, hashOf(answer)]);
        return parseAnswer(answer);
      },
    },
    async areUnchanged() {
      let differs = false;
      const limit = pLimit(READS_AT_ONCE);
      await limit
        .map(hashes, async ([path, hash]) => {
          if (!differs && hashOf(await client.getRaw(path)) !== hash) differs = true;
        })
        .finally(() => limit.clearQueue());
      return !differs;
    },
  };
}
