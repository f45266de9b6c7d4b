import type { CSSProperties } from 'react';
import { versionColor } from '@/components/ui/version-chip';
import type { RecordKind } from '@/lib/domain/topics/record-kind';
import { shortLabels } from '@/lib/domain/topics/words';

export interface KindLook {
  label: string;
  name: string;
  style: CSSProperties;
}

const GAP = 'color-mix(in srgb, var(--color-canvas) 65%, transparent)';

/** None is diagonal, since that means unread. */
const TEXTURES = [
  'none',
  `repeating-linear-gradient(90deg, transparent 0 3px, ${GAP} 3px 4px)`,
  `repeating-linear-gradient(0deg, transparent 0 2px, ${GAP} 2px 4px)`,
  `radial-gradient(${GAP} 1.2px, transparent 1.4px) 0 0 / 4px 4px`,
  `repeating-conic-gradient(transparent 0 25%, ${GAP} 0 50%) 0 0 / 8px 8px`,
];

/** A roomy bar names its versions in words. A dense one has no room for that, and gives each a texture. */
export function looksOf(kinds: readonly RecordKind[], dense: boolean): KindLook[] {
  const labelOf = shortLabels(kinds);
  return kinds.map((kind, index) => {
    const color = kind.version === undefined ? 'var(--color-muted)' : versionColor(kind.version);
    const style = dense
      ? { background: `${TEXTURES[index % TEXTURES.length]} color-mix(in srgb, ${color} 75%, var(--color-canvas))` }
      : { background: `color-mix(in srgb, ${color} 24%, var(--color-canvas))`, boxShadow: `inset 0 -2px ${color}` };
    return { label: labelOf(kind), name: kind.label, style };
  });
}
