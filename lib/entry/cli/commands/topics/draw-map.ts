import type { ApiOutput } from '@/lib/client/api';
import { formatInstant } from '@/lib/client/format';
import { letterOf } from '@/lib/domain/topics/words';
import { paint } from '@/lib/entry/cli/output';

type RetentionMap = ApiOutput<'GET /api/environments/{env}/topics/{topic}/map'>;
type Bar = RetentionMap['rows'][number];

const WIDTH = 60;
const GLYPHS = '123456789abcdefghijklmnopqrstuvwxyz';
const COLOURS = ['blue', 'magenta', 'cyan'] as const;
const [MIXED, POISON, UNREAD] = ['+', '!', '░'];

/** The retention map in characters. Each cell's character says what it is, so colour may be off. */
export function drawMap({ kinds, groups, time, rows: bars }: RetentionMap): string {
  const numbers = kinds.flatMap(({ version }) => version ?? []);
  const byVersion = new Set(numbers).size === numbers.length && numbers.every((version) => version <= 9);
  const glyphs = kinds.map(({ type, version }, index) => {
    if (version === undefined) return { plain: '=', foreign: '~', tombstone: '.', poison: POISON, version: '#' }[type];
    return paint(
      COLOURS[(version - 1) % COLOURS.length] ?? 'blue',
      byVersion ? String(version) : (GLYPHS[index] ?? '#'),
    );
  });
  const margin = String(bars.at(-1)?.partition ?? 0).length;

  const lines = bars.flatMap((bar) => {
    const range = bar.problem ?? `${bar.startOffset}–${bar.endOffset}`;
    const line = `${String(bar.partition).padStart(margin)} [${drawCells(bar, glyphs)}] ${paint('dim', range)}`;
    return groups.length === 0 ? line : [line, `${' '.repeat(margin + 2)}${drawMarkers(bar)}`];
  });
  const legend = [
    ...kinds.flatMap(({ type, label }, index) => (type === 'poison' ? [] : `${glyphs[index]} ${label}`)),
    ...(bars.some(({ segments }) => segments.some((each) => each.kinds.length > 1)) ? [`${MIXED} several`] : []),
    ...(bars.some(({ poison }) => poison.length > 0) ? [`${paint('red', POISON)} poison`] : []),
    ...(bars.some(({ unread }) => unread.length > 0) ? [`${UNREAD} not read`] : []),
  ];
  const marks = groups.map((group, index) => `${letterOf(index)} ${group}`);
  const axis = time ? [`From ${formatInstant(time.from)} to ${formatInstant(time.to)}`] : [];
  const key = [legend, marks.length > 1 ? [...marks, '* several groups'] : marks].map((items) => items.join('   '));
  return [...axis, ...lines, '', ...key.filter(Boolean)].join('\n');
}

function cellOf(share: number): number {
  return Math.min(WIDTH - 1, Math.floor(share * WIDTH));
}

function drawCells({ segments, unread, poison }: Bar, glyphs: readonly string[]): string {
  const cells = Array<string>(WIDTH).fill(' ');
  const fill = ({ from, to }: { from: number; to: number }, glyph: string) =>
    cells.fill(glyph, cellOf(from), Math.max(cellOf(from) + 1, Math.round(to * WIDTH)));
  const layers = [...unread.map((stretch) => ({ ...stretch, kinds: [] })), ...segments];
  const widthOf = ({ from, to }: (typeof layers)[number]) => Math.max(to - from, 1 / WIDTH);
  // The narrowest last, so that none is painted over.
  for (const layer of layers.sort((a, b) => widthOf(b) - widthOf(a) || a.kinds.length - b.kinds.length)) {
    const [only, ...others] = layer.kinds;
    fill(layer, only === undefined ? UNREAD : others.length > 0 ? MIXED : (glyphs[only] ?? MIXED));
  }
  for (const stretch of poison) fill(stretch, paint('red', POISON));
  return cells.join('');
}

function drawMarkers({ markers }: Bar): string {
  const cells = Array<string>(WIDTH + 1).fill(' ');
  for (const [index, { at }] of markers.entries()) {
    const cell = Math.floor(at * WIDTH);
    cells[cell] = cells[cell] === ' ' ? letterOf(index) : '*';
  }
  return cells.join('').trimEnd();
}
