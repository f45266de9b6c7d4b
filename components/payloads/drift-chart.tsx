import type { ReactNode } from 'react';
import { formatDay } from '@/lib/client/format';
import type { ChartPoint } from '@/lib/domain/payloads/sample/drift';

interface Props {
  points: readonly ChartPoint[];
  /** Draws the share of nulls and defaults, in place of magnitudes. */
  shares: boolean;
  beganAt: string;
  label: string;
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 1 });
const MAX_TICKS = 6;

/** A field's windows over time: the median and the middle half on a scale of powers of ten, or the share that is unset. */
export function DriftChart({ points, shares, beganAt, label }: Props): ReactNode {
  const marks = points.flatMap(({ time, quartiles, unset }) => {
    const values: ChartPoint['quartiles'] = shares ? [unset, unset, unset] : quartiles;
    return values ? [{ time, values }] : [];
  });
  const all = marks.flatMap(({ values }) => values);
  const [bottom, top] = shares ? [0, 1] : [Math.floor(Math.min(...all)), Math.floor(Math.max(...all)) + 1];
  const step = shares ? 0.5 : Math.ceil((top - bottom) / MAX_TICKS);
  const ticks = Array.from({ length: Math.floor((top - bottom) / step) + 1 }, (_, index) => bottom + index * step);

  // Windows stand evenly apart: the old ones are thinned out, and on a scale of time the recent would crowd together.
  const x = (index: number) => `${((index + 0.5) / marks.length) * 100}%`;
  const y = (value: number) => `${(1 - (value - bottom) / (top - bottom)) * 100}%`;
  const start = marks.filter(({ time }) => time < Date.parse(beganAt)).length;
  const [from = 0, to = Infinity] = [marks[start - 1]?.time, marks[start]?.time];
  const began = x(start - 1.5 + (Date.parse(beganAt) - from) / (to - from));
  const dayOf = (mark?: { time: number }) => mark && formatDay(new Date(mark.time).toISOString());

  return (
    <figure className="pt-5 pl-10 text-xs text-muted">
      <svg role="img" aria-label={label} className="h-36 w-full overflow-visible">
        {ticks.map((tick) => (
          <g key={tick}>
            <line x1="0" x2="100%" y1={y(tick)} y2={y(tick)} className="stroke-line" />
            <text x={-8} y={y(tick)} textAnchor="end" dominantBaseline="middle" className="fill-muted tabular-nums">
              {shares ? `${tick * 100}%` : Math.abs(tick - 6) > 8 ? `1e${tick}` : COMPACT.format(10 ** tick)}
            </text>
          </g>
        ))}
        <line x1={began} x2={began} y1={-4} y2="100%" strokeDasharray="3 3" className="stroke-ink" />
        <text x={began} y={-9} textAnchor="middle" className="fill-ink">
          Began
        </text>
        {marks.map(({ time, values: [low, median, high] }, index) => (
          <g key={time} className={index < start ? 'fill-accent stroke-accent' : 'fill-review stroke-review'}>
            <line x1={x(index)} x2={x(index)} y1={y(low)} y2={y(high)} strokeWidth={1.5} />
            <circle cx={x(index)} cy={y(median)} r={2.5} />
          </g>
        ))}
      </svg>
      <figcaption className="mt-2 flex justify-between gap-4">
        <span className="whitespace-nowrap">{dayOf(marks[0])}</span>
        <span className="text-center">
          {shares ? 'The share that is null or the default' : 'The median and the middle half'}, for each 50 sampled
          records
        </span>
        <span className="whitespace-nowrap">{dayOf(marks.at(-1))}</span>
      </figcaption>
    </figure>
  );
}
