import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import type { RawAnswer, RawRequest, RegistryClient } from '@/lib/adapters/schemas/registry/registry-client';
import type { Actor } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import type { Outcome } from '@/lib/domain/verdict/verdict';
import type { Context } from '@/lib/features/context';

/** One request on its way through the guard. */
export interface Guarded {
  context: Context;
  environment: EnvironmentConfig;
  actor: Actor;
  registry: RegistryClient;
  request: RawRequest;
  /** With its question mark, or empty. */
  query: string;
}

export function succeeded({ status }: RawAnswer): boolean {
  return status >= 200 && status < 300;
}

const REASONS_SHOWN = 5;

export function refusal(what: string, { verdict, reasons }: Outcome, reviewUrl?: string): Failure {
  const shown = reasons.slice(0, REASONS_SHOWN).map(({ message }) => message);
  const more = reasons.length > shown.length ? [`There are ${reasons.length - shown.length} more reasons.`] : [];
  const review = reviewUrl === undefined ? [] : [`Review: ${reviewUrl}`];
  return new Failure('conflict', [`Readership refused ${what} (${verdict}).`, ...shown, ...more, ...review].join(' '));
}
