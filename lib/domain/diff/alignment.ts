import type { Field, RecordType, SchemaType } from '@/lib/domain/schema/model';

export interface BeforeAndAfter<T> {
  before: T;
  after: T;
}

/** Where something is, in the names of `after` (of `before`, for what was removed). */
export interface Place {
  /** The shortest path; empty for the root. */
  path: string;
  /** Every path that reaches it, `path` first. */
  paths: readonly string[];
  /** Set where `paths` is cut short, by recursion or by number. Take it as being everywhere. */
  morePaths: boolean;
}

/** One field of one pair of record types, however many paths reach it. At least one side is set. */
export interface AlignedField extends Place {
  owner: BeforeAndAfter<RecordType>;
  before?: Field | undefined;
  after?: Field | undefined;
  /** `likeness` is a remove-plus-add that looks like a rename: no reader connects the two. */
  matchedBy?: 'name' | 'alias' | 'number' | 'likeness' | undefined;
}

/** A pair of types at one place, once. Array items, map values and union branches that correspond are pairs too. */
export interface AlignedType extends Place, BeforeAndAfter<SchemaType> {
  /** The first field found to hold it; none at the root, or for a type that the root doesn't reach. */
  field?: AlignedField | undefined;
}

/** Two schemas laid side by side. Parts that are one and the same object on both sides may be left out. */
export interface Alignment {
  fields: readonly AlignedField[];
  types: readonly AlignedType[];
}
