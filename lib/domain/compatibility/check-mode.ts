import type { Breakage, Refusal, Schema } from '@/lib/domain/formats/format';
import { formats } from '@/lib/domain/formats/formats';
import { breakagesOf, registryAnswerOf } from './answers';
import {
  type Direction,
  directionsOf,
  isTransitive,
  type Mode,
  type UpgradeOrder,
  upgradeOrderOf,
  pairFor,
} from './modes';

export interface ModeQuestion {
  mode: Mode;
  proposal: Schema;
  /** The subject's versions, oldest first. The registry checks none that is deleted, yet its records may remain. */
  versions: readonly { version: number; schema: Schema; deleted?: boolean | undefined }[];
}

/** `version` and `direction` are left out where the proposal is refused whatever the mode. */
export interface ModeRefusal extends Refusal {
  version?: number;
  direction?: Direction;
}

export interface OlderBreak {
  version: number;
  direction: Direction;
  breakages: readonly Breakage[];
}

export interface ModeResult {
  mode: Mode;
  /** The registry would take the proposal. */
  accepted: boolean;
  /** The versions that the mode has the registry check, oldest first. */
  checked: number[];
  refusals: ModeRefusal[];
  /** Why the registry would throw or refuse to parse. `accepted` is then the answer of the sound rules. */
  noVerdict: string[];
  /** What real readers need, against the versions checked (the latest, under NONE). */
  upgradeOrder: UpgradeOrder;
  /** Versions that the mode doesn't check, on which a real reader fails in one of the mode's directions. */
  olderBreaks: OlderBreak[];
}

export function checkMode({ mode, proposal, versions }: ModeQuestion): ModeResult {
  const directions = directionsOf(mode);
  const live = versions.filter(({ deleted }) => !deleted);
  const neighbours = isTransitive(mode) ? live : live.slice(-1);
  const checked = new Set(mode === 'NONE' ? [] : neighbours);
  const pairWith = (schema: Schema, direction: Direction) => pairFor(direction, { before: schema, after: proposal });

  const refusals: ModeRefusal[] = [...formats[proposal.format].proposalRefusals(proposal)];
  let accepted = refusals.length === 0;
  const noVerdict = new Set<string>();
  const olderBreaks: OlderBreak[] = [];
  for (const each of versions) {
    const { version, schema } = each;
    for (const direction of directions) {
      if (checked.has(each)) {
        const answer = registryAnswerOf(pairWith(schema, direction));
        accepted &&= answer.compatible;
        for (const refusal of answer.refusals) refusals.push({ ...refusal, version, direction });
        if (answer.noVerdict !== undefined) noVerdict.add(answer.noVerdict);
      } else {
        const breakages = breakagesOf(pairWith(schema, direction));
        if (breakages.length > 0) olderBreaks.push({ version, direction, breakages });
      }
    }
  }

  const copes = (direction: Direction) =>
    neighbours.every(({ schema }) => breakagesOf(pairWith(schema, direction)).length === 0);
  return {
    mode,
    accepted,
    checked: Array.from(checked, ({ version }) => version),
    refusals,
    noVerdict: [...noVerdict],
    upgradeOrder: upgradeOrderOf({ backward: copes('backward'), forward: copes('forward') }),
    olderBreaks,
  };
}
