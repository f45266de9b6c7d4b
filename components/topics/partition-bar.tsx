import clsx from 'clsx';
import type { CSSProperties, ReactNode } from 'react';
import type { ApiOutput } from '@/lib/client/api';
import { formatNumber } from '@/lib/client/format';
import { letterOf } from '@/lib/domain/topics/words';
import type { KindLook } from './kind-looks';

export type Bar = ApiOutput<'GET /api/environments/{env}/topics/{topic}/map'>['rows'][number];

interface Props {
  bar: Bar;
  looks: readonly KindLook[];
  groups: readonly string[];
  dense: boolean;
}

const percent = (share: number) => `${(share * 100).toFixed(2)}%`;

/** However short a stretch is, it shows, lies over longer ones, and stays inside the bar. */
function placing({ from, to }: { from: number; to: number }): CSSProperties {
  const zIndex = Math.round((1 - (to - from)) * 1000);
  return { left: `min(${percent(from)}, 100% - 3px)`, width: `max(${percent(to - from)}, 3px)`, zIndex };
}

export function PartitionBar({ bar, looks, groups, dense }: Props): ReactNode {
  const { segments, unread, poison, problem } = bar;
  const isBlank = segments.length + unread.length + poison.length === 0;
  return (
    <span
      role="img"
      aria-label={describeBar(bar, looks, groups)}
      className={clsx('relative isolate block', dense ? 'h-2' : 'h-7')}
    >
      <span
        className={clsx(
          'absolute inset-0 isolate overflow-hidden',
          dense ? 'rounded-xs' : 'rounded-sm',
          problem ? 'hatched' : 'bg-hover',
        )}
      >
        {isBlank && !dense && (
          <span className="block px-2 text-left text-xs leading-7 text-muted">{problem ?? 'No records'}</span>
        )}
        {segments.map((segment) => (
          <Segment key={segment.from} segment={segment} looks={looks} dense={dense} />
        ))}
        {unread.map((stretch) => (
          <span
            key={stretch.from}
            title="Not read"
            className="absolute inset-y-0 border border-control hatched"
            style={placing(stretch)}
          />
        ))}
      </span>
      {bar.markers.map(({ at }, index) => (
        <span
          key={groups[index]}
          className={clsx('absolute -translate-x-1/2', dense ? '-top-1' : '-top-1 bottom-0 w-px bg-ink')}
          style={{ left: percent(at) }}
        >
          {dense && <Caret />}
        </span>
      ))}
      {poison.map((stretch) => (
        <span
          key={stretch.from}
          title="Poison"
          className={clsx('absolute', dense ? '-inset-y-0.5' : 'inset-y-0')}
          style={placing(stretch)}
        >
          <PoisonMark plain={dense} />
        </span>
      ))}
      {!dense &&
        gatherMarkers(bar, groups).map(({ at, letters, title }) => (
          <span key={at} title={title} className="absolute -top-4.5 -translate-x-1/2" style={{ left: percent(at) }}>
            <Pin>{letters.length > 4 ? `${letters[0]} +${letters.length - 1}` : letters.join(' ')}</Pin>
          </span>
        ))}
    </span>
  );
}

function Segment({
  segment,
  looks,
  dense,
}: Pick<Props, 'looks' | 'dense'> & { segment: Bar['segments'][number] }): ReactNode {
  const own = segment.kinds.flatMap((kind) => looks[kind] ?? []);
  const offsets = segment.offsets && `${formatNumber(segment.offsets.first)}–${formatNumber(segment.offsets.last)}`;
  return (
    <span
      title={[...own.map(({ name }) => name), offsets ?? []].flat().join(', ')}
      className="@container absolute inset-y-0 flex flex-col"
      style={placing(segment)}
    >
      {own.map((look) => (
        <span key={look.name} className="flex-1" style={look.style} />
      ))}
      {!dense && (
        // Offsets that don't fit wrap out of sight.
        <span className="absolute inset-0 hidden flex-wrap gap-x-2 overflow-hidden px-1.5 text-xs leading-7 @min-[1.75rem]:flex">
          <span className="truncate font-mono font-semibold">
            <span className={clsx(own.length > 1 && 'rounded-xs bg-canvas px-1')}>
              {own.map(({ label }) => label).join(' + ')}
            </span>
          </span>
          <span className="whitespace-nowrap tabular-nums">{offsets}</span>
        </span>
      )}
    </span>
  );
}

export function PoisonMark({ plain }: { plain: boolean }): ReactNode {
  return (
    <span className="relative block size-full bg-blocked">
      {!plain && (
        <span className="absolute top-1/2 left-1/2 size-4 -translate-1/2 rounded-full bg-blocked text-center text-xs font-bold text-canvas">
          !
        </span>
      )}
    </span>
  );
}

export function Pin({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="block min-w-4 rounded-xs bg-ink px-1 text-center font-sans text-xs font-semibold whitespace-nowrap text-canvas">
      {children}
    </span>
  );
}

export function Caret(): ReactNode {
  return <span className="block h-2 w-2 bg-ink [clip-path:polygon(0_0,100%_0,50%_100%)]" />;
}

/** Markers nearer than this share of a bar would hide each other, and share a pin. */
const NEAR = 0.03;

function gatherMarkers(
  { markers }: Bar,
  groups: readonly string[],
): { at: number; letters: string[]; title: string }[] {
  const pins: { at: number; members: typeof named }[] = [];
  const named = markers.map((marker, index) => ({ ...marker, letter: letterOf(index), group: groups[index] }));
  for (const marker of named.sort((a, b) => a.at - b.at)) {
    const last = pins.at(-1);
    if (last && marker.at - last.at < NEAR) last.members.push(marker);
    else pins.push({ at: marker.at, members: [marker] });
  }
  return pins.map(({ at, members }) => ({
    at: (at + (members.at(-1)?.at ?? at)) / 2,
    letters: members.map(({ letter }) => letter).sort(),
    title: members.map(({ group, offset }) => `${group} at ${formatNumber(offset)}`).join('\n'),
  }));
}

function describeBar(bar: Bar, looks: Props['looks'], groups: Props['groups']): string {
  const holds = [
    ...new Set(bar.segments.flatMap(({ kinds }) => kinds.flatMap((kind) => looks[kind]?.label ?? []))),
    ...(bar.poison.length > 0 ? ['poison'] : []),
    ...(bar.unread.length > 0 || bar.problem ? ['unread offsets'] : []),
  ];
  const positions = bar.markers.map(({ offset }, index) => `; ${groups[index]} at ${offset}`).join('');
  const range = `offsets ${bar.startOffset} to ${bar.endOffset}`;
  return `Partition ${bar.partition}, ${range}: ${holds.join(', ') || 'no records'}${positions}`;
}
