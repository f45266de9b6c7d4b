/** A group is `unclaimed` for as long as nothing accounts for one of its topics. */
export const GROUP_STANDINGS = ['unclaimed', 'claimed', 'declared', 'retired', 'ignored'] as const;
export type GroupStanding = (typeof GROUP_STANDINGS)[number];
