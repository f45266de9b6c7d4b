import type { Db } from '@/lib/adapters/db/db';
import { CHAIN_START, entryHash, type ChainedEntry } from '@/lib/domain/audit/chain';
import { ENV, subjectName, type Size } from './estate';

const ACTIONS = ['check.made', 'deployment.recorded', 'version.registered', 'review.opened', 'review.signed-off'];
const ROWS_PER_STATEMENT = 2000;
const YEAR_MS = 365 * 24 * 3600 * 1000;

/**
 * Begins an empty store's audit log with a year of history, in a chain that verifies. The head is in place once this
 * resolves, so that other work can go on while the rows are `written`.
 */
export async function fillAudit(db: Db, { auditEntries, subjects }: Size): Promise<{ written: Promise<void> }> {
  const start = Date.now() - YEAR_MS;
  const entryAt = (sequence: number): ChainedEntry => ({
    sequence,
    at: new Date(start + Math.floor((sequence * YEAR_MS) / auditEntries)),
    actor: `token pipeline-${sequence % 97}`,
    action: ACTIONS[sequence % ACTIONS.length] ?? '',
    env: ENV,
    subject: sequence % ACTIONS.length === 1 ? null : subjectName(sequence % subjects),
    summary: `Checked a schema for ${subjectName(sequence % subjects)}`,
    details: `{"check":${sequence},"verdict":"safe"}`,
  });
  const hashes = [CHAIN_START];
  for (let n = 1; n <= auditEntries; n++) hashes.push(entryHash(hashes[n - 1] ?? '', entryAt(n)));
  await db.auditHead.create({ data: { id: 1, sequence: auditEntries, hash: hashes.at(-1) ?? '' } });

  // As literals, which none of these texts can escape from: Prisma's own inserts would take a minute.
  const rowOf = (n: number) => {
    const { at, actor, action, env, subject, summary, details } = entryAt(n);
    const texts = [at.toISOString().replace('Z', '+00:00'), actor, action, env, subject, summary, details, hashes[n]];
    return `(${n},${texts.map((text) => (text === null ? 'NULL' : `'${text}'`)).join()})`;
  };
  async function write(): Promise<void> {
    for (let first = 1; first <= auditEntries; first += ROWS_PER_STATEMENT) {
      const rows = Array.from({ length: ROWS_PER_STATEMENT }, (_, n) => rowOf(first + n));
      await db.$executeRawUnsafe(
        `INSERT INTO "AuditEntry" (sequence, at, actor, action, env, subject, summary, details, hash) VALUES ${rows.join()}`,
      );
    }
  }
  return { written: write() };
}
