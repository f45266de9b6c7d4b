import { sha256 } from '@/lib/domain/hash';

export interface ChainedEntry {
  sequence: number;
  at: Date;
  actor: string;
  action: string;
  env: string | null;
  subject: string | null;
  summary: string;
  details: string;
}

export const CHAIN_START = '0'.repeat(64);

export function entryHash(previousHash: string, entry: ChainedEntry): string {
  const { sequence, at, actor, action, env, subject, summary, details } = entry;
  return sha256(JSON.stringify([previousHash, sequence, at.getTime(), actor, action, env, subject, summary, details]));
}
