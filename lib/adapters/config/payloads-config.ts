import { z } from 'zod';

export const payloadsConfig = z.strictObject({ topics: z.array(z.string().min(1)).min(1) });
