import type { Reader } from '@/lib/domain/inventory/readership';
import type { Finding } from '@/lib/domain/meaning/finding';
import { toFinding } from '@/lib/domain/meaning/gather-findings';
import { promiseChanged } from '@/lib/domain/meaning/rules/contract-rules';
import { unitsNamedBy } from '@/lib/domain/meaning/units/stated-units';
import { unitIdentity } from '@/lib/domain/meaning/units/unit';
import type { Ask } from '@/lib/domain/review/approvals';
import { pathsOverlap } from '@/lib/domain/schema/field-path';
import type { Contract } from './contract';
import { retentionMs } from './retention';
import { changedTerms, describeChange, type TermChange } from './terms';

/** What a reader stands to lose when each promise changes. A term that isn't here promises nothing. */
const EFFECTS: Partial<Record<TermChange['key'], string>> = {
  owner: 'Another team will sign for every later change to this subject.',
  eventId: 'Readers that drop repeats by the old id will let duplicates through, or drop events that are new.',
  orderingKey: 'Events that were in order with each other may now arrive in any order.',
  kind: 'Readers that rebuild state from the event alone, or fetch it afterwards, will do the wrong one.',
  replaySafe: 'Readers decide by this whether they may rewind.',
  retention: 'Readers that rewind, and people whose data it holds, count on how long records are kept.',
  erasure: 'Requests to erase a person’s data are carried out this way.',
  unknownFields: 'Readers behind a service that passes events on count on which fields reach them.',
  invariants: 'Readers may assume each invariant without checking it.',
  unit: 'The same number will stand for another quantity, and the log won’t tell old records from new.',
  nullMeans: 'The same null will mean one thing in old records and another in new ones.',
  missingMeans: 'The same absence will mean one thing in old records and another in new ones.',
  defaultMeans: 'The same default will mean one thing in old records and another in new ones.',
  personal: 'The field will no longer be masked, nor checked for erasure.',
};

/** These are between the owner and the people whose data it is, so no reader signs. */
const OWNERS_ALONE: TermChange['key'][] = ['owner', 'erasure', 'personal'];

interface Edit {
  before: Contract;
  after: Contract;
  readers: readonly Pick<Reader, 'team' | 'uses'>[];
  /** How many reviewed edits came before, so that a sign-off doesn't cover a change made again after it was undone. */
  round: number;
}

/** The promises that an edit changes or takes back, and who must sign. Making one for the first time needs nobody. */
export function contractAsks(edit: Edit): Ask[] {
  return changedTerms(edit).flatMap((change) => {
    const { key, path = '' } = change;
    const effect = EFFECTS[key];
    if (effect === undefined || change.before === '' || isKept(change)) return [];
    const users = edit.readers.filter(
      ({ uses }) => path === '' || (uses?.some((used) => pathsOverlap(used, path)) ?? true),
    );
    const teams = [edit.before.owner, ...(OWNERS_ALONE.includes(key) ? [] : users.map(({ team }) => team))];
    return {
      finding: findingOf(change, effect, edit.round),
      teams: [...new Set(teams.filter((team) => team !== undefined))],
    };
  });
}

function findingOf(change: TermChange, effect: string, round: number): Finding {
  const { key, label, path = '', before, after } = change;
  const anchor = `contract ${round} ${key} ${path}`;
  const alternative =
    path === ''
      ? 'Publish a new subject with the new promise, and name it as the successor.'
      : `Keep ${path} as it is, and add a new field.`;
  return toFinding(anchor, [
    {
      rule: promiseChanged.id,
      site: { anchor, path, paths: [path], morePaths: false },
      title: describeChange({ ...change, path: undefined }),
      essence: [before, after],
      evidence: { before, after: after || 'not stated' },
      effect,
      question: `Does anyone rely on “${label}: ${before}”?`,
      alternative: OWNERS_ALONE.includes(key)
        ? 'Leave it as it is until those who answer for the data have agreed.'
        : alternative,
    },
  ]);
}

/** The same promise in other words, or a stronger one. */
function isKept({ key, before, after }: TermChange): boolean {
  if (key === 'personal') return before === 'No';
  if (after === '') return false;
  if (key === 'retention') return retentionMs(before) === retentionMs(after);
  if (key === 'unit') return unitsOf(before) === unitsOf(after);
  if (key === 'invariants') return sentencesOf(before) === sentencesOf(after);
  return key.endsWith('Means') && sentencesOf(before) === sentencesOf(after);
}

function unitsOf(text: string): string {
  return unitsNamedBy(text).map(unitIdentity).sort().join();
}

function sentencesOf(text: string): string {
  return text
    .toLowerCase()
    .split('\n')
    .map((line) => line.replaceAll(/\s+/g, ' ').replace(/\.$/, ''))
    .sort()
    .join('\n');
}
