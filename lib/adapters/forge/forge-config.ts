import { z } from 'zod';

/** A GitHub or GitLab server on which commits' statuses are set. */
export const forgeConfig = z.strictObject({
  kind: z.enum(['github', 'gitlab']),
  /** The root of its API. */
  url: z.url({ protocol: /^https?$/ }),
  token: z.string().trim().min(1),
  /** Patterns of the repositories that it holds, such as `shop/*`. */
  repositories: z.array(z.string().min(1)).min(1).default(['*']),
});

export type ForgeConfig = z.output<typeof forgeConfig>;
