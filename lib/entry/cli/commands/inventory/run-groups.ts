import { Failure } from '@/lib/domain/failure';
import { connect, type RemoteOptions } from '@/lib/entry/cli/connect';
import { print } from '@/lib/entry/cli/output';
import { withWarnings } from './with-warnings';

export interface ClaimOptions extends RemoteOptions {
  service: string;
  team?: string;
  uses?: string[];
  subject?: string;
}

export interface ReasonOptions extends RemoteOptions {
  reason: string;
  withdraw?: boolean;
}

export async function runClaim(groups: string[], options: ClaimOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { service, team, uses, subject } = options;
  const result = await call('POST /api/environments/{env}/claims', { env, groups, service, team, uses, subject });
  const lines = result.claims.flatMap((claim) => [
    `Claimed ${claim.group} for ${claim.service}.`,
    ...claim.subjects.map(
      (each) => `  ${each.subject}: ${each.uses === null ? 'fields not stated' : each.uses.join(', ') || 'no fields'}`,
    ),
  ]);
  print(options, result, () => withWarnings(lines, result.warnings));
}

export async function runRetire(groups: string[], options: ReasonOptions): Promise<void> {
  const { call, env } = await connect(options);
  const result = await call('POST /api/environments/{env}/retirements', { env, groups, reason: options.reason });
  print(
    options,
    result,
    () => `Retired ${result.retired.join(', ')}. A group that joins or commits again counts again.`,
  );
}

export async function runRelease(groups: string[], options: RemoteOptions): Promise<void> {
  const { call, env } = await connect(options);
  const result = await call('POST /api/environments/{env}/releases', { env, groups });
  print(options, result, () => `Released ${result.released.join(', ')}.`);
}

export async function runConfirmUnread(subject: string, options: Partial<ReasonOptions>): Promise<void> {
  const { call, env } = await connect(options);
  if (options.withdraw) {
    const result = await call('DELETE /api/environments/{env}/subjects/{subject}/unread', { env, subject });
    return print(options, result, () => `Took back the confirmation that nobody reads ${subject}.`);
  }
  if (options.reason === undefined) throw new Failure('bad-input', 'Say how you know, with --reason.');
  const result = await call('PUT /api/environments/{env}/subjects/{subject}/unread', {
    env,
    subject,
    reason: options.reason,
  });
  print(options, result, () => `Confirmed that nobody reads ${subject}.`);
}
