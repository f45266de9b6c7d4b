import { directionsOf, isTransitive, type Mode } from './modes';

/** Whether a mode has the registry check a cell, by the indices of its reader and writer among `versions`. */
export function checkedCells(
  mode: Mode,
  versions: readonly { deleted: boolean }[],
): (reader: number, writer: number) => boolean {
  let live = 0;
  const ranks = versions.map(({ deleted }) => (deleted ? NaN : live++));
  const directions = directionsOf(mode);
  const reach = isTransitive(mode) ? Infinity : 1;
  return (reader, writer) => {
    const ahead = (ranks[reader] ?? NaN) - (ranks[writer] ?? NaN);
    return ahead !== 0 && Math.abs(ahead) <= reach && directions.includes(ahead > 0 ? 'backward' : 'forward');
  };
}
