import { z } from 'zod';

/** Left out, no record's body is ever decoded. */
export const payloadsConfig = z.strictObject({
  /** Patterns of the topics whose real payloads may be read. */
  topics: z.array(z.string().min(1)).min(1),
  /** Records of each topic that one sync samples. With 0, payloads are read only when someone asks to see them. */
  sampleSize: z.int().min(0).max(5000).default(200),
});
