import type { BeforeAndAfter } from '@/lib/domain/diff/alignment';
import type { Statement } from './stated-units';
import { type Unit, unitIdentity } from './unit';

/** The units that differ, dimension by dimension, and the statements that give them. */
export interface UnitShift extends BeforeAndAfter<Statement> {
  pairs: BeforeAndAfter<Unit>[];
}

/** Stating a unit for the first time is no shift, and nor is ceasing to state one. */
export function unitShift({ before, after }: BeforeAndAfter<readonly Statement[]>): UnitShift | undefined {
  for (const now of after) {
    const own = before.find(({ source }) => source === now.source);
    const others = before.filter((statement) => statement !== own);
    const shifts = [...new Set(now.units.map(({ dimension }) => dimension))].flatMap((dimension) => {
      const then = [own, ...others].find((statement) => statement && leading(statement, dimension));
      const pair = then && differing(then, now, dimension);
      return then && pair && !isOverruled(pair, then, now, { before, after }) ? [{ then, pair }] : [];
    });
    if (shifts[0]) return { before: shifts[0].then, after: now, pairs: shifts.map(({ pair }) => pair) };

    const [was, is] = [
      own?.declared[0],
      now.declared[0] ?? now.units.find(({ dimension, implied }) => dimension === 'ratio' && implied),
    ];
    const sharesDimension = own?.units.some(({ dimension }) => leading(now, dimension));
    if (own && was && is && !sharesDimension) return { before: own, after: now, pairs: [{ before: was, after: is }] };
  }
  return undefined;
}

/** Every unit that a version gives a value, in any dimension, however often and in whatever words it says so. */
export function identityOf(statements: readonly Statement[]): string {
  const units = statements.flatMap((statement) =>
    statement.units.flatMap(({ dimension }) => leading(statement, dimension) ?? []),
  );
  return [...new Set(units.map(unitIdentity))].sort().join();
}

function leading({ units }: Statement, dimension: string): Unit | undefined {
  const candidates = units.filter((unit) => unit.dimension === dimension);
  return candidates.find(({ implied }) => !implied) ?? candidates[0];
}

function differing(then: Statement, now: Statement, dimension: string): BeforeAndAfter<Unit> | undefined {
  const [before, after] = [leading(then, dimension), leading(now, dimension)];
  if (!before || !after || unitIdentity(before) === unitIdentity(after)) return undefined;
  // A doc that goes on naming the old unit has changed only if it now declares another.
  const keepsOld = now.units.some((unit) => !unit.implied && unitIdentity(unit) === unitIdentity(before));
  return keepsOld && !now.declared.includes(after) ? undefined : { before, after };
}

/** A hint counts only against the same source, and only where nothing firmer contradicts it. */
function isOverruled(
  pair: BeforeAndAfter<Unit>,
  then: Statement,
  now: Statement,
  statements: BeforeAndAfter<readonly Statement[]>,
): boolean {
  const says = (side: readonly Statement[], unit: Unit): boolean =>
    side.some(({ units }) => units.some((each) => !each.implied && unitIdentity(each) === unitIdentity(unit)));
  if (then.source !== now.source) {
    return pair.before.implied === true || pair.after.implied === true || says(statements.before, pair.after);
  }
  return (
    (pair.after.implied === true && says(statements.after, pair.before)) ||
    (pair.before.implied === true && says(statements.before, pair.after))
  );
}
