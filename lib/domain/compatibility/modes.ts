import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import type { Pair } from '@/lib/domain/formats/format';

export const MODES = [
  'BACKWARD',
  'BACKWARD_TRANSITIVE',
  'FORWARD',
  'FORWARD_TRANSITIVE',
  'FULL',
  'FULL_TRANSITIVE',
  'NONE',
] as const;
export type Mode = (typeof MODES)[number];

/** `backward`: the newer schema reads data written with the older. `forward`: the reverse. */
export type Direction = 'backward' | 'forward';

export type UpgradeOrder = 'consumers-first' | 'producers-first' | 'any' | 'coordinated';

/** Takes any letter case, and a hyphen or a space for the underscore. */
export function parseMode(text: string): Mode {
  const typed = text.trim().toUpperCase().replace(/[-\s]/, '_');
  const mode = MODES.find((each) => each === typed);
  if (mode) return mode;
  throw new Failure(
    'bad-input',
    `"${text}" is not a compatibility mode.${didYouMean(typed, MODES)} The modes are ${MODES.join(', ')}.`,
  );
}

export function directionsOf(mode: Mode): Direction[] {
  if (mode === 'NONE') return [];
  if (mode.startsWith('FULL')) return ['backward', 'forward'];
  return [mode.startsWith('BACKWARD') ? 'backward' : 'forward'];
}

export function isTransitive(mode: Mode): boolean {
  return mode.endsWith('_TRANSITIVE');
}

/** "Backward transitive". */
export function modeInWords(mode: Mode): string {
  return mode.charAt(0) + mode.slice(1).toLowerCase().replace('_', ' ');
}

/** Who may deploy first, given the directions in which a real reader copes. */
export function upgradeOrderOf({ backward, forward }: Record<Direction, boolean>): UpgradeOrder {
  if (backward) return forward ? 'any' : 'consumers-first';
  return forward ? 'producers-first' : 'coordinated';
}

export const UPGRADE_ORDER_WORDS: Record<UpgradeOrder, string> = {
  any: 'Deploy producers and consumers in any order.',
  'consumers-first': 'Deploy consumers first, then producers.',
  'producers-first': 'Deploy producers first, and consumers once they have read the older records.',
  coordinated: 'Neither side can go first: coordinate the deployments, or use a new topic.',
};

/** What the registry asks of a new version, as a clause. */
export function modePromise(mode: Mode): string {
  if (mode === 'NONE') return 'the registry accepts any change';
  const earlier = isTransitive(mode) ? 'every earlier version' : 'the version before it';
  const duties = directionsOf(mode).map((direction) => (direction === 'backward' ? 'read' : 'be readable by'));
  return `a new version must ${duties.join(', and ')}${duties.length > 1 ? ',' : ''} ${earlier}`;
}

/** Who reads and who writes, in one direction of a change. */
export function pairFor<S>(direction: Direction, { before, after }: { before: S; after: S }): Pair<S> {
  return direction === 'backward' ? { reader: after, writer: before } : { reader: before, writer: after };
}
