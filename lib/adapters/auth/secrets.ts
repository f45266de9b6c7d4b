import { randomBytes } from 'node:crypto';

/** 256 random bits, so that a plain hash of it is safe to store. The prefix lets a scanner find a leaked one. */
export function newSecret(prefix = ''): string {
  return prefix + randomBytes(32).toString('base64url');
}
