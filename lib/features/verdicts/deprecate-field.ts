import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { MIGRATION_KINDS } from '@/lib/domain/verdict/migration';
import { environmentOf } from '@/lib/features/context';
import { name, prose } from '@/lib/features/inputs';
import { command, procedure } from '@/lib/features/use-case';
import { countBlockers, lockWatch, recordBlockers } from './count-blockers';
import { describeDeprecation, WITH_COUNTS } from './describe-deprecation';
import { fieldInput, plainPath, requireEvidence } from './field-input';

export const deprecateField = procedure({
  summary: 'Mark a field as meant to go, and follow its blockers from now on',
  permission: 'contracts',
  input: fieldInput.extend({
    targetDate: z.iso.date('Write a date such as 2030-01-31').optional(),
    /** With a replacement it is a rename, unless told otherwise. */
    kind: z.enum(MIGRATION_KINDS).optional(),
    /** The field that takes its place, or the successor subject. */
    replacement: name.optional(),
    note: prose.optional(),
  }),
  async run(scope, input) {
    const { env, subject, targetDate = null, note = null } = input;
    const field = plainPath(input.path);
    const kind = input.kind ?? (input.replacement === undefined ? 'removal' : 'rename');
    const replacement = replacementOf(kind, input.replacement, { subject, field });
    const { evidence, ...scene } = await requireEvidence(scope, input);
    const blockers = await countBlockers(scene, evidence, field);

    return scope.transact(async (transaction) => {
      const { tx, actor, now, audit } = transaction;
      await lockWatch(transaction, env, subject);
      const where = { env_subject_field: { env, subject, field } };
      const plan = { kind, replacement, targetDate, note };
      const isKnown = (await tx.deprecation.count({ where: { env, subject, field, ...plan } })) > 0;
      const first = { deprecatedBy: actor.name, deprecatedAt: now, searchText: `${subject} ${field}`.toLowerCase() };
      await tx.deprecation.upsert({
        where,
        create: { env, subject, field, state: blockers.state, ...first, ...plan },
        update: plan,
      });
      await recordBlockers(transaction, input, blockers);
      const summary = `Deprecated ${field}${targetDate === null ? '' : `, to go by ${targetDate}`}`;
      if (!isKnown) audit({ action: 'field.deprecated', env, subject, summary, details: { field, ...plan } });
      return describeDeprecation(await tx.deprecation.findUniqueOrThrow({ where, include: WITH_COUNTS }), now);
    });
  },
});

function replacementOf(
  kind: string,
  given: string | undefined,
  own: { subject: string; field: string },
): string | null {
  if (kind === 'removal') {
    if (given === undefined) return null;
    throw new Failure('bad-input', 'A removal has no replacement: choose a rename, a unit change or a successor.');
  }
  const what = kind === 'successor' ? 'subject' : 'field';
  if (given === undefined)
    throw new Failure('bad-input', `Name the ${what} that takes its place. It need not exist yet.`);
  const replacement = what === 'field' ? plainPath(given) : given;
  if (replacement === own[what]) throw new Failure('bad-input', `A ${what} can't take its own place.`);
  return replacement;
}

export const undeprecateField = command({
  summary: "Take a field's deprecation back",
  permission: 'contracts',
  input: fieldInput,
  async run(transaction, { env, subject, path }) {
    environmentOf(transaction, env);
    const field = plainPath(path);
    await lockWatch(transaction, env, subject);
    const { count } = await transaction.tx.deprecation.deleteMany({ where: { env, subject, field } });
    if (count === 0) throw new Failure('not-found', `${field} of ${subject} is not deprecated.`);
    transaction.audit({
      action: 'field.undeprecated',
      env,
      subject,
      summary: `Took back the deprecation of ${field}`,
      details: { field },
    });
    return { subject, field };
  },
});
