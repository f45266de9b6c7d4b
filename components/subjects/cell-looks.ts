import { Check, CircleHelp, EqualApproximately, TriangleAlert, X, type LucideIcon } from 'lucide-react';
import type { Cell } from '@/lib/domain/compatibility/matrix-cells';

export const CELL_LOOKS: Record<Cell, { Icon: LucideIcon; text: string; fill: string }> = {
  y: { Icon: Check, text: 'text-safe', fill: 'bg-safe-soft' },
  n: { Icon: X, text: 'text-blocked', fill: 'bg-blocked-soft' },
  b: { Icon: TriangleAlert, text: 'text-blocked', fill: 'bg-blocked-line' },
  h: { Icon: EqualApproximately, text: 'text-review', fill: 'bg-review-soft' },
  u: { Icon: CircleHelp, text: 'text-unknown', fill: 'hatched' },
};
