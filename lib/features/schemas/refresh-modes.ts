import pLimit from 'p-limit';
import { inBatches } from '@/lib/adapters/db/db';
import type { SchemaSource } from '@/lib/adapters/schemas/schema-source';
import { SYSTEM } from '@/lib/domain/access/permissions';
import { modeInWords, type Mode } from '@/lib/domain/compatibility/modes';
import { messageOf } from '@/lib/domain/failure';
import type { Context } from '@/lib/features/context';
import { transact } from '@/lib/features/transact';
import type { Subject } from '@/lib/generated/sqlite/client';

export const MODE_COLUMNS = { id: true, name: true, mode: true, modeInherited: true, modeReadAt: true } as const;

interface Reading {
  globalMode: Mode;
  due: Pick<Subject, keyof typeof MODE_COLUMNS>[];
  /** Other subjects wait for a turn, so the time of every reading is kept, and not only of the first. */
  takeTurns: boolean;
}

/** Reads and stores these subjects' modes, and the global one. Gives the failures by subject. */
export async function refreshModes(
  context: Context,
  env: string,
  source: SchemaSource,
  { globalMode, due, takeTurns }: Reading,
): Promise<Map<string, string>> {
  const failures = new Map<string, string>();
  const ownModes = new Map<number, Mode | undefined>();
  await pLimit(8).map(due, ({ id, name }) =>
    source.ownMode(name).then(
      (mode) => void ownModes.set(id, mode),
      (error: unknown) => void failures.set(name, messageOf(error)),
    ),
  );

  await transact(context, SYSTEM, async ({ tx, now, audit }) => {
    const inheriting = { env, modeInherited: true, mode: { not: globalMode } };
    const { count } = await tx.subject.updateMany({ where: inheriting, data: { mode: globalMode } });
    if (count > 0) {
      const summary = `Found the registry's global mode set to ${modeInWords(globalMode)}`;
      audit({ action: 'mode.changed', env, summary, details: { mode: globalMode, subjects: count } });
    }
    for (const subject of due) {
      const own = ownModes.get(subject.id);
      if (!ownModes.has(subject.id) || own === (subject.modeInherited ? undefined : subject.mode)) continue;
      const mode = own ?? globalMode;
      await tx.subject.update({ where: { id: subject.id }, data: { mode, modeInherited: own === undefined } });
      if (subject.modeReadAt === null) continue;
      const summary = `Found the mode of ${subject.name} set to ${modeInWords(mode)}`;
      audit({ action: 'mode.changed', env, subject: subject.name, summary, details: { before: subject.mode, mode } });
    }
    const stamped = due.filter(({ id, modeReadAt }) => ownModes.has(id) && (modeReadAt === null || takeTurns));
    for (const batch of inBatches(stamped)) {
      await tx.subject.updateMany({ where: { id: { in: batch.map(({ id }) => id) } }, data: { modeReadAt: now } });
    }
  });
  return failures;
}
