'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/fields';
import { Loaded } from '@/components/ui/loaded';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { SegmentedControl } from '@/components/ui/segmented-control';
import type { ApiOutput } from '@/lib/client/api';
import { formatDay, formatInstant, formatNumber } from '@/lib/client/format';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { letterOf } from '@/lib/domain/topics/words';
import { type KindLook, looksOf } from './kind-looks';
import { Caret, PartitionBar, Pin, PoisonMark } from './partition-bar';
import { PartitionDialog } from './partition-dialog';
import { mapFilters, mapInput, type TopicPlace } from './topic-filters';
import { usePollWhileSyncing } from './use-poll-while-syncing';

type MapData = ApiOutput<'GET /api/environments/{env}/topics/{topic}/map'>;

interface Drawing {
  map: MapData;
  looks: KindLook[];
  onOpen: (partition: number) => void;
}

export function RetentionMap({ place, keys }: { place: TopicPlace; keys: boolean }): ReactNode {
  const { filters, setFilters } = useFilters(mapFilters);
  const input = mapInput(place, keys, filters);
  const query = useApi('GET /api/environments/{env}/topics/{topic}/map', input, usePollWhileSyncing(place.env));
  const onOpen = (partition: number | null) => setFilters({ partition });
  return (
    <Section
      title="Retention map"
      description="A bar for each partition, oldest on the left. Open one for its exact offsets."
      action={
        <div className="flex flex-wrap items-center gap-2">
          {filters.group !== undefined && (
            <Button onClick={() => setFilters({ group: null })}>Stop marking {filters.group}</Button>
          )}
          {query.data?.dense && (
            <Select
              label="Open a partition"
              hideLabel
              options={[
                { value: '', label: 'Open a partition' },
                ...query.data.rows.map(({ partition }) => String(partition)),
              ]}
              value=""
              onChange={({ target }) => onOpen(Number(target.value))}
            />
          )}
          <SegmentedControl
            label="Axis"
            value={filters.by}
            options={[
              { value: 'offset', label: 'By offset' },
              { value: 'time', label: 'By time' },
            ]}
            onChange={(by) => setFilters({ by })}
          />
        </div>
      }
    >
      <Loaded query={query}>
        {(map) => {
          const drawing = { map, looks: looksOf(map.kinds, map.dense), onOpen };
          return (
            <div id="map" className="rounded-lg border">
              <Legend {...drawing} />
              {map.dense ? <DenseBars {...drawing} /> : <RoomyBars {...drawing} />}
              <Pager
                page={input.page}
                pageSize={input.pageSize}
                total={map.total}
                onPage={(bars) => setFilters({ bars })}
              />
            </div>
          );
        }}
      </Loaded>
      {filters.partition !== undefined && (
        <PartitionDialog place={place} keys={keys} partition={filters.partition} onClose={() => onOpen(null)} />
      )}
    </Section>
  );
}

function Legend({ map: { rows, groups, dense, time }, looks }: Drawing): ReactNode {
  const item = (key: string, mark: ReactNode, label: ReactNode) => (
    <li key={key} className="flex items-center gap-1.5 wrap-anywhere">
      {mark} {label}
    </li>
  );
  const drawn = new Set(rows.flatMap(({ segments }) => segments.flatMap(({ kinds }) => kinds)));
  const swatch = 'block h-3 w-5 shrink-0 rounded-xs';
  return (
    <div className="flex flex-wrap justify-between gap-x-8 gap-y-2 rounded-t-lg border-b bg-subtle px-4 py-2 text-xs empty:hidden">
      <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1.5">
        {looks.map(
          ({ name, style }, index) => drawn.has(index) && item(name, <span className={swatch} style={style} />, name),
        )}
        {rows.some(({ poison }) => poison.length > 0) &&
          item(
            'poison',
            <span aria-hidden className="mx-1.5 h-3.5 w-0.75">
              <PoisonMark plain={dense} />
            </span>,
            'Poison',
          )}
        {rows.some(({ unread, problem }) => unread.length > 0 || problem) &&
          item('unread', <span className={clsx(swatch, 'border border-control hatched')} />, 'Not read')}
        {dense && time && item('time', null, `From ${formatInstant(time.from)} to ${formatInstant(time.to)}`)}
      </ul>
      <ul aria-label="Marked groups" className="flex flex-wrap gap-x-4 gap-y-1.5 font-mono">
        {groups.map((group, index) => item(group, dense ? <Caret /> : <Pin>{letterOf(index)}</Pin>, group))}
      </ul>
    </div>
  );
}

function RoomyBars({ map: { rows, groups, time }, looks, onOpen }: Drawing): ReactNode {
  const edge = 'text-xs leading-7 text-muted tabular-nums max-md:invisible max-md:w-0';
  return (
    <div className="grid grid-cols-[auto_auto_1fr_auto] gap-x-3 p-2 md:gap-x-5">
      {rows.map((bar) => (
        <button
          key={bar.partition}
          type="button"
          onClick={() => onOpen(bar.partition)}
          className={clsx(
            'col-span-4 grid grid-cols-subgrid rounded-md px-2 pb-1.5 hover:bg-subtle',
            groups.length > 0 ? 'pt-5.5' : 'pt-1.5',
          )}
        >
          <span className="text-left font-mono leading-7 font-medium">P{bar.partition}</span>
          <span className={clsx(edge, 'text-right')}>{!time && formatNumber(bar.startOffset)}</span>
          <PartitionBar bar={bar} looks={looks} groups={groups} dense={false} />
          <span className={clsx(edge, 'min-w-2 text-left')}>{!time && formatNumber(bar.endOffset)}</span>
        </button>
      ))}
      {time && <TimeScale from={Date.parse(time.from)} to={Date.parse(time.to)} />}
    </div>
  );
}

const DAYS_MS = 5 * 86_400_000;

function TimeScale({ from, to }: { from: number; to: number }): ReactNode {
  const format = to - from > DAYS_MS ? formatDay : formatInstant;
  return (
    <p className="col-start-3 mt-1 flex justify-between gap-3 border-t py-1 text-xs text-muted">
      <span>{format(from)}</span>
      <span className="max-md:hidden">{format((from + to) / 2)}</span>
      <span className="text-right">{format(to)}</span>
    </p>
  );
}

/** Hundreds of tab stops would be a trap, so the keyboard opens a partition through the list above. */
function DenseBars({ map: { rows, groups }, looks, onOpen }: Drawing): ReactNode {
  return (
    <div className={clsx('gap-x-5 p-3', rows.length > 128 ? 'columns-[10rem]' : 'columns-[15rem]')}>
      {rows.map((bar) => (
        <button
          key={bar.partition}
          type="button"
          tabIndex={-1}
          onClick={() => onOpen(bar.partition)}
          className="grid w-full break-inside-avoid grid-cols-[2.25rem_1fr] items-center gap-1.5 rounded-xs pr-1 hover:bg-hover"
        >
          <span
            className={clsx(
              'text-right text-xs tabular-nums',
              bar.poison.length > 0 ? 'font-bold text-blocked' : 'text-muted',
            )}
          >
            {bar.poison.length > 0 && '! '}
            {bar.partition}
          </span>
          <PartitionBar bar={bar} looks={looks} groups={groups} dense />
        </button>
      ))}
    </div>
  );
}
