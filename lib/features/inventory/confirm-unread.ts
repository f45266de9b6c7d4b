import { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { environmentOf } from '@/lib/features/context';
import { name, prose } from '@/lib/features/inputs';
import { unknownSubject } from '@/lib/features/schemas/load-subject';
import { command } from '@/lib/features/use-case';
import { WATCH_JOB } from '@/lib/features/verdicts/watch-job';
import { INVENTORY_LOCK } from './ensure-service';
import { loadReadership } from './load-readership';

export const confirmUnread = command({
  summary: 'Confirm, as its owner, that nobody reads a subject',
  permission: 'vouch',
  input: z.object({ env: name, subject: name, reason: prose }),
  async run(transaction, { env, subject, reason }) {
    const { tx, actor, now, audit, lock } = transaction;
    const environment = environmentOf(transaction, env);
    await lock(INVENTORY_LOCK);
    const row = await tx.subject.findUnique({ where: { env_name: { env, name: subject } } });
    if (!row) throw await unknownSubject(tx, env, subject);
    if (row.owner !== null && actor.role !== 'admin' && !actor.teams.includes(row.owner)) {
      throw new Failure(
        'forbidden',
        `Only an approver in "${row.owner}", which owns ${subject}, or an admin can confirm this.`,
      );
    }
    const { readers, unclaimedGroups } = await loadReadership(tx, environment, subject, now);
    const [reader] = [
      ...readers.map(({ service }) => service),
      ...unclaimedGroups.map(({ group }) => `the group ${group}`),
    ];
    if (reader !== undefined) throw new Failure('conflict', `${subject} is read by ${reader}.`);

    const data = { confirmedBy: actor.name, reason, confirmedAt: now };
    await tx.unreadConfirmation.upsert({
      where: { env_subject: { env, subject } },
      create: { env, subject, ...data },
      update: data,
    });
    audit({
      action: 'subject.confirmed-unread',
      env,
      subject,
      summary: `Confirmed that nobody reads ${subject}`,
      details: { reason },
    });
    await transaction.enqueue(WATCH_JOB, { env, subjects: [subject] });
    return { env, subject, confirmed: true };
  },
});

export const withdrawUnread = command({
  summary: 'Take back the confirmation that nobody reads a subject',
  permission: 'inventory',
  input: z.object({ env: name, subject: name }),
  async run(transaction, { env, subject }) {
    environmentOf(transaction, env);
    const { count } = await transaction.tx.unreadConfirmation.deleteMany({ where: { env, subject } });
    if (count === 0) throw new Failure('not-found', `Nobody has confirmed that ${subject} is unread in ${env}.`);
    transaction.audit({
      action: 'subject.unread-withdrawn',
      env,
      subject,
      summary: `Took back the confirmation that nobody reads ${subject}`,
    });
    await transaction.enqueue(WATCH_JOB, { env, subjects: [subject] });
    return { env, subject, confirmed: false };
  },
});
