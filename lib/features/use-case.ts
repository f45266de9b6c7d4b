import { z } from 'zod';
import { requirePermission, type Actor, type Permission } from '@/lib/domain/access/permissions';
import { Failure } from '@/lib/domain/failure';
import type { Context } from './context';
import { transact, type Transaction } from './transact';

export interface UseCase<Input extends z.ZodType = z.ZodType, Output = unknown> {
  /** One line for the API's description. */
  summary: string;
  permission: Permission;
  input: Input;
  execute(context: Context, actor: Actor, input: z.input<Input>): Promise<Output>;
}

interface Definition<Scope, Input extends z.ZodType, Output> extends Omit<UseCase<Input>, 'execute'> {
  run(scope: Scope, input: z.output<Input>): Promise<Output>;
}

export interface Reading extends Omit<Context, 'queue' | 'now'> {
  actor: Actor;
  now: Date;
}

interface Procedure extends Reading {
  transact: <Result>(change: (transaction: Transaction) => Promise<Result>) => Promise<Result>;
}

/** A permission and a read. */
export function query<Input extends z.ZodType, Output>(
  definition: Definition<Reading, Input, Output>,
): UseCase<Input, Output> {
  return procedure(definition);
}

/** A permission, then a change with its audit entries and follow-up jobs, in one transaction. */
export function command<Input extends z.ZodType, Output>(
  definition: Definition<Transaction, Input, Output>,
): UseCase<Input, Output> {
  return procedure({
    ...definition,
    run: (scope, input) => scope.transact((transaction) => definition.run(transaction, input)),
  });
}

/** For a change that needs slow work first: do that, then call `transact`. */
export function procedure<Input extends z.ZodType, Output>(
  definition: Definition<Procedure, Input, Output>,
): UseCase<Input, Output> {
  const { summary, permission, input } = definition;
  return {
    summary,
    permission,
    input,
    async execute(context, actor, given) {
      requirePermission(actor, permission);
      const parsed = input.safeParse(given);
      if (!parsed.success) throw new Failure('bad-input', parsed.error.issues.map(describeIssue).join(' '));
      const { db, config, log, publicUrl } = context;
      const scope = { db, config, log, publicUrl, actor, now: context.now() };
      return definition.run({ ...scope, transact: (change) => transact(context, actor, change) }, parsed.data);
    },
  };
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const sentence = message.endsWith('.') ? message : `${message}.`;
  return path.length === 0 ? sentence : `${z.core.toDotPath(path)}: ${sentence}`;
}
