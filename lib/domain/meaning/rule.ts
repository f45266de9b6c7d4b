import type { RuleDescription } from '@/lib/domain/formats/format';
import type { Finding } from './finding';

/** What one rule has to say about one edit. */
export interface Concern extends Pick<Finding, 'title' | 'evidence' | 'effect' | 'question' | 'alternative'> {
  /** What changed, in a form that rewording and reprinting leave alone. It goes into the finding's id. */
  essence: readonly [before: string, after: string];
  /** Set to one value where edits in several places are one, as when two fields exchange their numbers. */
  sharedAs?: string;
}

export interface MeaningRule<Edit> extends RuleDescription {
  check(edit: Edit): Concern | undefined;
}

export const NEW_FIELD =
  'Add a new field for the new meaning, write both for a while, and remove the old one once nobody reads it.';
