import { z } from 'zod';

const storableText = z.string().refine((text) => !text.includes('\0'), 'Holds a NUL character');

/** Of an environment, subject, topic, group, service, version or team. */
export const name = storableText.min(1).max(1000);

/** A reason or a comment. */
export const prose = storableText.trim().min(1, 'Write a few words').max(10_000);

export const email = z.string().trim().toLowerCase().pipe(z.email());

/** In a query string, numbers and flags arrive as text. */
export const whole = z.coerce.number<number | string>().int().min(0).max(2_147_483_647);
export const flag = z.union([z.boolean(), z.stringbool()]);
export const search = storableText.trim().max(200).optional();

export const paging = { page: whole.min(1).default(1), pageSize: whole.min(1).max(500).default(50) };

export interface Page<Row> {
  rows: Row[];
  total: number;
}

/** Prisma's arguments for one page. */
export function pageOf({ page, pageSize }: { page: number; pageSize: number }): { skip: number; take: number } {
  return { skip: (page - 1) * pageSize, take: pageSize };
}
