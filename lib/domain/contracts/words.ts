export const KIND_WORDS = { notification: 'A notification', 'full-state': 'Full state' };
export const ERASURE_WORDS = { expiry: 'Records expire', compaction: 'A tombstone for the key' };
export const UNKNOWN_FIELD_WORDS = { survive: 'Are passed on', vanish: 'Are dropped' };
export const OWNER_SOURCE_WORDS = {
  contract: 'named in the contract',
  configuration: 'from the configuration',
  registry: 'from the registry’s metadata',
};
export const REVISION_WORDS = {
  'in-force': 'In force',
  replaced: 'Replaced',
  proposed: 'Proposed',
  withdrawn: 'Withdrawn',
};
export const CHECK_VERDICTS = { holds: 'safe', broken: 'blocked', unknown: 'unknown' } as const;
