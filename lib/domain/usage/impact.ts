import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { Schema } from '@/lib/domain/formats/format';
import type { Evidence } from '@/lib/domain/verdict/evidence';
import { type Harm, harmKey, harmsOf, hurts, retypesOf } from '@/lib/domain/verdict/harms';
import { historyOf, lensOf } from '@/lib/domain/verdict/history';
import { checkMode } from '@/lib/domain/compatibility/check-mode';
import type { Direction, Mode } from '@/lib/domain/compatibility/modes';
import { usageOf, type VersionUse } from './version-use';

/** A version, or with no number, a proposal. */
export interface Side {
  schema: Schema;
  version?: number | undefined;
}

export interface ReaderImpact {
  service: string;
  serviceVersion?: string | undefined;
  team?: string | undefined;
  status: 'blocked' | 'unknown' | 'safe';
  summary: string;
}

export interface HistoryCheck {
  mode: Mode;
  /** The versions that the mode has the registry check `after` against, and those of them that it fails. */
  checked: number[];
  refusedBy: number[];
  logIsKnown: boolean;
  /** Versions outside the mode's check that break all the same. `affected` are those that something known still uses. */
  olderBreaks: { version: number; direction: Direction; message: string; affected: boolean; use: VersionUse }[];
}

/** What data of `after` does to each deployed reader that data of `before` doesn't. Worst first. */
export function readerImpacts(sides: BeforeAndAfter<Side>, evidence: Evidence): ReaderImpact[] {
  const history = historyOf(evidence);
  const place = ({ schema, version }: Side) => history.place(schema, version);
  const [before, after] = [place(sides.before), place(sides.after)];
  const impacts = evidence.readership.readers.map((reader): ReaderImpact => {
    const { service, serviceVersion, team } = reader;
    const who = { service, serviceVersion, team };
    const lens = lensOf(reader, history);
    if (!lens) return { ...who, status: 'unknown', summary: 'We can’t tell which schema it reads with.' };
    const already = new Set(harmsOf(lens, before, history).map(harmKey));
    const harms = [...harmsOf(lens, after, history), ...retypesOf(lens, before, after, history)].filter(
      (harm) => hurts(harm) && !already.has(harmKey(harm)),
    );
    const worst = harms.find(isCertain) ?? harms[0];
    if (!worst) return { ...who, status: 'safe', summary: 'This change takes nothing from it.' };
    const more = harms.length > 1 ? ` (and ${harms.length - 1} more)` : '';
    return { ...who, status: isCertain(worst) ? 'blocked' : 'unknown', summary: `${inWords(worst)}${more}.` };
  });
  const distinct = [...new Map(impacts.map((impact) => [JSON.stringify(impact), impact])).values()];
  return (['blocked', 'unknown', 'safe'] as const).flatMap((status) =>
    distinct.filter((each) => each.status === status),
  );
}

function isCertain({ kind }: Harm): boolean {
  return kind !== 'may-lose' && kind !== 'retyped';
}

function inWords(harm: Harm): string {
  if (harm.kind === 'retyped') return `It has no schema, and ${harm.field} goes from ${harm.from} to ${harm.to}`;
  if ('breakage' in harm) return `It can’t read the data: ${harm.breakage.message}`;
  return harm.kind === 'may-lose'
    ? `It hasn’t said whether it uses ${harm.field}, which is gone`
    : `It would silently lose ${harm.field}`;
}

/** How `after` stands against all that came before it, and whether what it breaks is still about. */
export function checkHistory(after: Side, evidence: Evidence): HistoryCheck {
  const { mode } = evidence;
  const versions = evidence.versions.flatMap(({ version, schema, deleted }) =>
    schema && version < (after.version ?? Infinity) ? [{ version, schema, deleted }] : [],
  );
  const { checked, refusals, olderBreaks } = checkMode({ mode, proposal: after.schema, versions });
  const usage = usageOf(evidence);
  return {
    mode,
    checked,
    refusedBy: [...new Set(refusals.flatMap(({ version }) => version ?? []))],
    logIsKnown: usage.logIsKnown,
    olderBreaks: olderBreaks.map(({ version, direction, breakages }) => {
      const use = usage.of(version);
      const affected = direction === 'backward' ? use.records + use.writers.length > 0 : use.readers.length > 0;
      return { version, direction, message: breakages[0]?.message ?? '', affected, use };
    }),
  };
}
