/** What a list of subjects can be narrowed to. */
export const SUBJECT_STATES = ['active', 'unreviewed', 'unreadable', 'unowned', 'deleted'] as const;
export type SubjectState = (typeof SUBJECT_STATES)[number];
