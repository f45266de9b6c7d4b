import { z } from 'zod';

/** A member chooses its own id, and the operator's expression may backtrack. */
const MAX_CLIENT_ID_LENGTH = 300;

function isExpression(text: string): boolean {
  try {
    new RegExp(text);
    return true;
  } catch {
    return false;
  }
}

export const clientIdPatternSchema = z
  .string()
  .refine(isExpression, 'this is not a regular expression.')
  .refine(
    (text) => text.includes('(?<service>') && text.includes('(?<version>'),
    'name both parts, as in ^(?<service>.+)@(?<version>[\\d.]+)',
  );

/** The distinct service versions that these client ids name. An id that doesn't fit the pattern says nothing. */
export function versionsInClientIds(
  pattern: string,
  clientIds: readonly string[],
): { service: string; version: string }[] {
  const expression = new RegExp(pattern);
  const found = new Map<string, { service: string; version: string }>();
  for (const clientId of clientIds) {
    const { service, version } =
      expression.exec(clientId.slice(0, MAX_CLIENT_ID_LENGTH).replace(/\p{Cc}/gu, '?'))?.groups ?? {};
    if (service && version) found.set(JSON.stringify([service, version]), { service, version });
  }
  return [...found.values()];
}
