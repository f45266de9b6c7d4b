import type { RuleDescription } from '@/lib/domain/formats/format';
import type { Place } from './alignment';

export type ChangeKind =
  | 'added'
  | 'removed'
  | 'renamed'
  | 'retyped'
  | 'default'
  | 'nullability'
  | 'symbols'
  | 'doc'
  | 'constraints'
  | 'attributes'
  | 'moved';

/** What a rule sees. `before` and `after` are the values in words, and empty where there is none. */
export interface Difference {
  /** A sentence with no full stop, which doesn't name the field: "Default changed from 0 to 1". */
  summary: string;
  before: string;
  after: string;
}

/** One classified difference at one place. It is plain data. */
export interface Change extends Place, Difference {
  /** A hash of rule, place, before and after: the same after a rerun or an unrelated edit. */
  id: string;
  rule: string;
  kind: ChangeKind;
}

export interface ChangeRule<Subject> extends RuleDescription {
  kind: ChangeKind;
  /** `place` is set where the difference isn't at the subject's own place. */
  check(subject: Subject): (Difference & { place?: Place })[];
}
