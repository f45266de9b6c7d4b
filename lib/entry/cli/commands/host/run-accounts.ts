import { text } from 'node:stream/consumers';
import type { z } from 'zod';
import { SYSTEM, type Role, type Scope } from '@/lib/domain/access/permissions';
import { print } from '@/lib/entry/cli/output';
import { createPerson } from '@/lib/features/access/create-person';
import { resetPassword } from '@/lib/features/access/reset-password';
import { createToken } from '@/lib/features/access/tokens';
import type { UseCase } from '@/lib/features/use-case';
import { storeLocation, type StoreOptions } from './store-location';
import { withStore } from './with-store';

export interface PersonOptions extends StoreOptions {
  role: Role;
  team?: string[];
}

export interface TokenOptions extends StoreOptions {
  scope?: Scope[];
  team?: string;
  days?: string;
}

/** Whoever can open the store is its administrator. */
function onStore<Input extends z.ZodType, Output>(
  options: StoreOptions,
  useCase: UseCase<Input, Output>,
  input: z.input<Input>,
): Promise<Output> {
  return withStore(storeLocation(options), (context) =>
    useCase.execute(context, { ...SYSTEM, name: 'command line' }, input),
  );
}

async function readPassword(): Promise<string> {
  return (await text(process.stdin)).replace(/[\r\n]+$/, '');
}

export async function runCreatePerson(email: string, options: PersonOptions): Promise<void> {
  const input = { email, role: options.role, teams: options.team, password: await readPassword() };
  const person = await onStore(options, createPerson, input);
  print(options, person, () => `Created ${person.email} as ${person.role}.`);
}

export async function runResetPassword(email: string, options: StoreOptions): Promise<void> {
  const person = await onStore(options, resetPassword, { email, password: await readPassword() });
  print(options, person, () => `Set the password of ${person.email}, and ended their sessions.`);
}

export async function runCreateToken(name: string, options: TokenOptions): Promise<void> {
  const { scope = ['admin'], team, days } = options;
  const created = await onStore(options, createToken, { name, scopes: scope, team, expiresInDays: days });
  print(options, created, () => created.token);
}
