import { inBatches, type Db } from '@/lib/adapters/db/db';
import { insertRows } from '@/lib/adapters/db/insert-rows';
import type { Mode } from '@/lib/domain/compatibility/modes';
import type { Transaction } from '@/lib/features/transact';
import type { SchemaText } from '@/lib/generated/sqlite/client';
import type { NewVersion, SubjectPlan } from './plan-subject';

export interface Sync {
  env: string;
  globalMode: Mode;
  /** The first sync: what it finds is history, which opens no reviews and fills no audit log. */
  isBaseline: boolean;
}

export async function saveSubjects(
  transaction: Transaction,
  { env, globalMode, isBaseline }: Sync,
  plans: readonly (SubjectPlan & { searchText: string })[],
): Promise<void> {
  const { tx, now } = transaction;
  const where = { env, name: { in: plans.map(({ name }) => name) } };
  const readIds = async () =>
    new Map((await tx.subject.findMany({ where, select: { id: true, name: true } })).map(({ id, name }) => [name, id]));
  const summaryOf = ({ latest, versionCount, searchText }: (typeof plans)[number]) => {
    const { format, deleted, problem, version } = latest;
    return { format, deleted, problem, latestVersion: version, versionCount, searchText, changedAt: now };
  };

  const existing = await readIds();
  const unread = { mode: globalMode, modeInherited: true, modeReadAt: null, staleSince: null, owner: null };
  const fresh = plans.filter(({ name }) => !existing.has(name));
  await insertRows(
    tx,
    'Subject',
    fresh.map((plan) => ({ env, name: plan.name, ...unread, ...summaryOf(plan) })),
  );
  for (const plan of plans) {
    const id = existing.get(plan.name);
    if (id !== undefined) await tx.subject.update({ where: { id }, data: summaryOf(plan), select: { id: true } });
    for (const { id, deleted } of plan.toggled) {
      await tx.schemaVersion.update({ where: { id }, data: { deleted } });
    }
    if (!isBaseline) auditPlan(transaction, env, plan);
  }

  const ids = await readIds();
  const added = plans.flatMap(({ name, added }) =>
    added.map((version) => ({ ...version, subjectId: ids.get(name) ?? 0 })),
  );
  await saveTexts(
    tx,
    added.map(({ text }) => text),
  );
  for (const batch of inBatches(added)) {
    const replaced = batch.flatMap(({ replaces }) => replaces?.id ?? []);
    if (replaced.length > 0) await tx.schemaVersion.deleteMany({ where: { id: { in: replaced } } });
    const dataOf = (version: (typeof batch)[number]) => {
      const approval = isBaseline ? 'baseline' : approvalOf(version);
      return { ...version.row, env, subjectId: version.subjectId, firstSeenAt: now, approval };
    };
    await insertRows(tx, 'SchemaVersion', batch.filter(({ references }) => references.length === 0).map(dataOf));
    for (const version of batch.filter(({ references }) => references.length > 0)) {
      const references = { createMany: { data: version.references.map((reference) => ({ env, ...reference })) } };
      await tx.schemaVersion.create({ data: { ...dataOf(version), references }, select: { id: true } });
    }
  }
}

/** Being registered approves nothing. A version whose text was only laid out anew keeps its standing. */
function approvalOf({ row, replaces }: NewVersion): string {
  return replaces && replaces.fingerprint === row.fingerprint ? replaces.approval : 'unreviewed';
}

async function saveTexts(tx: Db, texts: readonly SchemaText[]): Promise<void> {
  for (const batch of inBatches([...new Map(texts.map((text) => [text.hash, text])).values()])) {
    const where = { hash: { in: batch.map(({ hash }) => hash) } };
    const stored = new Set((await tx.schemaText.findMany({ where, select: { hash: true } })).map(({ hash }) => hash));
    await insertRows(
      tx,
      'SchemaText',
      batch.filter(({ hash }) => !stored.has(hash)),
    );
  }
}

function auditPlan({ audit }: Transaction, env: string, { name: subject, added, toggled }: SubjectPlan): void {
  for (const { row, replaces } of added) {
    const { version, schemaId, fingerprint } = row;
    const [action, summary] = replaces
      ? ['version.replaced', `Found that v${version} of ${subject} has changed`]
      : ['version.registered', `Found v${version} of ${subject} in the registry`];
    audit({ action, env, subject, summary, details: { version, schemaId, fingerprint } });
  }
  for (const { version, deleted } of toggled) {
    const what = deleted ? 'deleted' : 'restored';
    audit({
      action: `version.${what}`,
      env,
      subject,
      summary: `Found v${version} of ${subject} ${what}`,
      details: { version },
    });
  }
}
