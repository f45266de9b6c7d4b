import type { Place } from '@/lib/domain/diff/alignment';
import type { RuleDescription } from '@/lib/domain/formats/format';
import type { Finding } from './finding';
import { NEW_FIELD } from './rule';
import { toFinding } from './to-finding';

export const markedByPerson: RuleDescription = {
  id: 'meaning/marked',
  purpose: 'A person can mark any change as one of meaning, and it then needs the same sign-offs.',
};

/** The part of a diff's change that a mark rests on. */
export interface MarkedChange extends Place {
  rule: string;
  before?: string | undefined;
  after?: string | undefined;
}

/** Its id depends on the change alone, so two people who mark one change make one finding. */
export function markedFinding(change: MarkedChange, reason: string): Finding {
  const { before = '', after = '' } = change;
  return toFinding(
    { ...change, anchor: `${change.rule} ${change.path}` },
    {
      rule: markedByPerson.id,
      title: 'marked as a change of meaning',
      essence: [before, after],
      evidence: { before, after },
      effect: reason,
      question: `Does every reader of ${change.path || 'this event'} handle both the old meaning and the new?`,
      alternative: NEW_FIELD,
    },
  );
}
