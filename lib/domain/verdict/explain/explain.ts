import type { Party, Reader } from '@/lib/domain/inventory/readership';
import type { Waiver } from '@/lib/domain/review/approvals';
import type { Ending } from '../evidence';
import type { Written } from '../history';
import type { Route } from '../traffic';
import type { LogPosition, Reason } from '../verdict';

/** Why a reader is fine. */
export const CLEAR = {
  lacksField: 'Its schema lacks the field.',
  toleratesField: "Its schema tolerates the field's absence, and it doesn't use the field.",
  omitsField: "It decodes with the writer's schema, and doesn't use the field.",
  unharmed: 'The change takes nothing from it.',
  readsAll: 'It can read every version that it will meet.',
  noWorse: 'It has no trouble that the running version lacks.',
  waived: 'A waiver sets its reasons aside.',
};

export type Someone = Party & {
  topic?: string | undefined;
  group?: string | undefined;
  via?: readonly string[] | undefined;
};

export function reasonOf(parts: Omit<Reason, 'message'>): Reason {
  return { ...parts, message: `${parts.problem} ${parts.nextStep}` };
}

/** A reason about one service. One about a replaced version says when that stops counting. */
export function reasonAbout(party: Someone, parts: Omit<Reason, 'message'>): Reason {
  const { service, serviceVersion, team, group, topic, countsUntil } = party;
  const about = { service, serviceVersion, team, group, topic, ...parts };
  if (!countsUntil) return reasonOf(about);
  const sooner = parts.endsAt !== undefined && parts.endsAt !== 'never' && new Date(parts.endsAt) < countsUntil;
  return reasonOf({
    ...about,
    problem: `${parts.problem} That version was replaced, and counts until ${timeOf(countsUntil)} in case of a rollback.`,
    nextStep: `Wait until then, or run record-undeployment --version ${serviceVersion} for ${service}.`,
    endsAt: sooner ? parts.endsAt : countsUntil.toISOString(),
  });
}

export function explainExisting(reason: Reason): Reason {
  return reasonOf({ ...reason, problem: `Already the case: ${reason.problem}` });
}

export function explainWaived(reason: Reason, { grantedBy, expiresAt, reason: why }: Waiver): Reason {
  return reasonOf({
    ...reason,
    problem: `Waived by ${grantedBy} until ${timeOf(expiresAt)} ("${why}"): ${reason.problem}`,
  });
}

export function nameOf({ service, serviceVersion, via }: Pick<Someone, 'service' | 'serviceVersion' | 'via'>): string {
  const name = serviceVersion === undefined ? service : `${service} ${serviceVersion}`;
  return via?.length ? `${name} (behind ${via.join(', ')})` : name;
}

/** How a reader with no `uses` can come by them. */
export function howToListUses({ service, forwardsTo }: Reader): string {
  return forwardsTo?.length
    ? `declare the readers behind ${service}, each with the subject ${listOf(forwardsTo)}`
    : `list the uses of ${service} in its manifest or claim`;
}

export function sentenceOf(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}

export function nameOfWritten({ version }: Written, writer?: Someone): string {
  const name = version === undefined ? 'an unregistered schema' : `v${version}`;
  return writer ? `${name} as ${nameOf(writer)} writes it` : name;
}

export function timeOf(time: Date): string {
  return `${time.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

const MAX_LISTED = 5;

export function listOf(items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length - MAX_LISTED;
  return new Intl.ListFormat('en-GB').format(more > 1 ? [...distinct.slice(0, MAX_LISTED), `${more} more`] : distinct);
}

/** The first of each partition. */
export function firstPositions(positions: readonly LogPosition[]): LogPosition[] {
  const first = new Map<string, LogPosition>();
  for (const position of positions) {
    const key = `${position.partition} ${position.topic}`;
    const known = first.get(key);
    if (!known || BigInt(position.offset) < BigInt(known.offset)) first.set(key, position);
  }
  return [...first.values()];
}

export function positionsOf(routes: readonly Route[]): LogPosition[] {
  return firstPositions(
    routes.flatMap((route) =>
      'offset' in route ? [{ topic: route.topic, partition: route.partition, offset: String(route.offset) }] : [],
    ),
  );
}

export function whereOf([first, ...others]: readonly LogPosition[]): string {
  if (!first) return '';
  const more =
    others.length === 0 ? '' : ` (and in ${others.length} more ${others.length === 1 ? 'partition' : 'partitions'})`;
  return `${first.topic}, partition ${first.partition}, from offset ${first.offset}${more}`;
}

/** A backlog ends at no set time, but once it has drained. */
type Wait = Ending | 'drained';

/** When the last of several things ends. */
export function endOf<End extends Wait>(ends: readonly End[]): End {
  const [undated] = ['never', 'unknown', 'drained'].flatMap((word) => ends.filter((end) => end === word));
  return undated ?? ends.reduce((a, b) => (a > b ? a : b));
}

export function endOfRoutes(routes: readonly Route[]): Wait {
  return endOf(
    routes.map((route) =>
      route.kind === 'backlog'
        ? 'drained'
        : 'until' in route
          ? route.until
          : route.kind === 'producer'
            ? (route.writer.countsUntil ?? 'never')
            : 'never',
    ),
  );
}

export function waitingFor(end: Wait): { endsAt?: string; sentence: string } {
  if (end === 'drained') return { sentence: 'This also ends once a sync finds the backlog drained.' };
  if (end === 'never') return { endsAt: end, sentence: 'Waiting alone will never end this.' };
  if (end === 'unknown') return { sentence: "The topic's retention is not known, so waiting may never end this." };
  return { endsAt: end.toISOString(), sentence: `Waiting alone ends this on ${timeOf(end)} at the earliest.` };
}
