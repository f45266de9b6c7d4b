import type { ListedVersion } from '../schema-source';
import { bodyOf, readPages, versionRow, type VersionRow } from './registry-answers';
import type { RegistryAnswer, RegistryClient } from './registry-client';

/** Every version by subject, through `GET /schemas`. What it leaves out, for whatever reason, is read one by one. */
export async function listInBulk(client: RegistryClient): Promise<Map<string, ListedVersion[]>> {
  const unusable = new Set<unknown>();
  const rowsOf = ({ status, body }: RegistryAnswer): VersionRow[] =>
    (status === 200 && Array.isArray(body) ? (body as ({ subject?: unknown } | null)[]) : []).flatMap((row) => {
      const parsed = versionRow.safeParse(row);
      if (!parsed.success) unusable.add(row?.subject);
      return parsed.success ? [parsed.data] : [];
    });
  let failed = false;
  const read = async (deleted: boolean) => {
    const path = `/schemas?subjectPrefix=:*:&deleted=${deleted}`;
    const checked = (answer: RegistryAnswer) => ((failed ||= answer.status !== 200) ? [] : rowsOf(answer));
    const { rows, cut } = await readPages(client, path, checked, (row) => `${row.version} ${row.subject}`);
    failed ||= cut;
    return rows;
  };

  const withDeleted = await read(true);
  // Rows say whether they are deleted only from Confluent 8 on. Karapace inverts the parameter, so for the others we
  // ask both ways: the union is everything, and the intersection is live.
  const flagged = [...withDeleted.values()].some(({ deleted }) => typeof deleted === 'boolean');
  const without = flagged || failed ? withDeleted : await read(false);

  const subjects = new Map<string, ListedVersion[]>();
  // A list that broke off may end in the middle of any subject.
  if (failed) return subjects;
  for (const [key, row] of new Map([...withDeleted, ...without])) {
    if (unusable.has(row.subject)) continue;
    const deleted = row.deleted ?? !(withDeleted.has(key) && without.has(key));
    const versions = subjects.get(row.subject) ?? [];
    versions.push({ version: row.version, deleted, body: bodyOf(row) });
    subjects.set(row.subject, versions);
  }
  return subjects;
}
