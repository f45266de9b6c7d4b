import type { Change } from '@/lib/domain/diff/change';
import type { RuleDescription } from '@/lib/domain/formats/format';
import type { Finding } from './finding';
import { toFinding } from './gather-findings';
import { NEW_FIELD } from './rule';

export const markedByPerson: RuleDescription = {
  id: 'meaning/marked',
  purpose: 'A person can mark any change as one of meaning, and it then needs the same sign-offs.',
};

/** Its id depends on the change alone, so two people who mark one change make one finding. */
export function markedFinding({ id, path, paths, morePaths, before, after }: Change, reason: string): Finding {
  return toFinding(id, [
    {
      rule: markedByPerson.id,
      site: { anchor: id, path, paths, morePaths },
      title: 'marked as a change of meaning',
      essence: [before, after],
      evidence: { before, after },
      effect: reason,
      question: `Does every reader of ${path || 'this event'} handle both the old meaning and the new?`,
      alternative: NEW_FIELD,
    },
  ]);
}
