export const MIGRATION_KINDS = ['removal', 'rename', 'unit-change', 'successor'] as const;
export type MigrationKind = (typeof MIGRATION_KINDS)[number];

export const MIGRATION_WORDS: Record<MigrationKind, string> = {
  removal: 'Remove it',
  rename: 'Rename it',
  'unit-change': 'Change its unit',
  successor: 'Move to a new topic',
};

/** One step of a plan. It ticks itself off from the evidence, and nobody can tick it by hand. */
export interface MigrationStep {
  title: string;
  detail: string;
  done: boolean;
  /** Who it waits for. */
  waitsFor: { service?: string | undefined; serviceVersion?: string | undefined; group?: string | undefined }[];
}
