import type { Reserved } from '@/lib/domain/schema/model';
import type { Member } from '../members';
import type { Concern, MeaningRule } from '../rule';
import { declarationOf, reuseOf } from './renames';

/** A field or symbol that the previous version lacks. */
export interface Arrival {
  member: Member;
  /** What last had its number, and what last had its name, in any earlier version. */
  holder: Member | undefined;
  namesake: Member | undefined;
  reserved: Reserved | undefined;
}

export const identityBroughtBack: MeaningRule<Arrival> = {
  id: 'meaning/identity-brought-back',
  purpose: "A number or name that any earlier version used or reserved does not come back as something else's.",
  check({ member, holder, namesake, reserved }) {
    const { name, number } = member;
    if (holder && holder.name !== name) return reuseOf(holder, member);
    if (namesake) {
      const was = declarationOf(namesake);
      return was === declarationOf(member) ? undefined : broughtBack(member, was);
    }
    const isReserved = reserved?.numbers.some(([from, to]) => number !== undefined && from <= number && number <= to);
    if (isReserved) return broughtBack(member, `reserved ${number}`);
    return reserved?.names.includes(name) ? broughtBack(member, `reserved "${name}"`) : undefined;
  },
};

function broughtBack(member: Member, was: string): Concern {
  const is = declarationOf(member);
  return {
    title: `${was} → ${is}`,
    essence: [was, is],
    evidence: { before: was, after: is },
    effect: `An earlier version had ${was}. Records and readers from that time will take the one for the other.`,
    question: `Is every record, export and reader from the time of ${was} gone?`,
    alternative: `Use a name${member.number === undefined ? '' : ' and a number'} that no version has had.`,
  };
}
