import { z } from 'zod';
import { CHAIN_START, entryHash } from '@/lib/domain/audit/chain';
import { name } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { walkAudit } from './list-audit';

export const verifyAudit = query({
  summary: "Check the audit log's chain of hashes, and that it holds a head hash kept from earlier",
  permission: 'read',
  input: z.object({ head: name.optional() }),
  async run({ db }, input) {
    const readHead = async () =>
      (await db.auditHead.findUnique({ where: { id: 1 } })) ?? { sequence: 0, hash: CHAIN_START };
    const head = await readHead();
    const result = (problem: string | null) => ({
      whole: problem === null,
      problem,
      entries: head.sequence,
      head: head.hash,
    });

    let last = { sequence: 0, hash: CHAIN_START };
    let keptHeadFound = input.head === undefined || input.head === CHAIN_START;
    // Entries that are appended while we read lie past `head`, and are checked another time.
    for await (const entry of walkAudit(db, { sequence: { lte: head.sequence } })) {
      if (entry.sequence !== last.sequence + 1) return result(`Entry ${last.sequence + 1} is missing.`);
      if (entry.hash !== entryHash(last.hash, entry)) return result(`Entry ${entry.sequence} was edited or moved.`);
      keptHeadFound ||= entry.hash === input.head;
      last = entry;
    }
    if (last.sequence < head.sequence) return result(`Entry ${last.sequence + 1} is missing.`);
    if (last.hash !== head.hash) return result(`Entry ${last.sequence} is not the one that was written last.`);
    const newest = await db.auditEntry.aggregate({ _max: { sequence: true } });
    if ((newest._max.sequence ?? 0) > (await readHead()).sequence)
      return result('Entries lie past the end of the chain.');
    return result(
      keptHeadFound ? null : 'No entry has the head hash that you kept: the log was rewritten or cut short.',
    );
  },
});
