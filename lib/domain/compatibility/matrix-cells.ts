/** The state of one reader × writer cell, in one character, so that a row is a string. */
export const CELLS = {
  y: { sign: '✓', meaning: 'Can read' },
  n: { sign: '✗', meaning: 'Can’t read' },
  b: { sign: '!', meaning: 'The registry accepts it, yet real data fails or is lost' },
  h: { sign: '≈', meaning: 'The registry refuses it, though a real reader copes' },
  u: { sign: '?', meaning: 'One of the two doesn’t parse' },
} as const;

export type Cell = keyof typeof CELLS;

/** Whether a real reader is known to fail, or to lose data. */
export function isBrokenCell(cell: Cell): boolean {
  return cell === 'n' || cell === 'b';
}
