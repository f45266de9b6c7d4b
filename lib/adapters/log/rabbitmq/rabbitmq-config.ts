import { z } from 'zod';

export function rabbitConfig(_resolvePath: (path: string) => string) {
  return z.strictObject({ url: z.url() });
}
