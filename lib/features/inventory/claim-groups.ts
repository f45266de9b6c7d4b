import { z } from 'zod';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';
import { checkUses } from '@/lib/domain/inventory/check-uses';
import { nameSchema, usesSchema } from '@/lib/domain/inventory/manifest';
import { subjectsFor } from '@/lib/domain/inventory/place-binding';
import { environmentOf } from '@/lib/features/context';
import { name } from '@/lib/features/inputs';
import { unknownSubject } from '@/lib/features/schemas/load-subject';
import type { Transaction } from '@/lib/features/transact';
import { command } from '@/lib/features/use-case';
import { watchGroups } from './watch-groups';
import { ensureService, INVENTORY_LOCK, requireOwnService } from './ensure-service';
import { loadGroupOwners } from './load-group-owners';
import { loadTopicsOfGroups } from './load-topic-facts';
import { groupNames, requireGroups } from './require-groups';
import { SchemaShelf } from './schema-shelf';

/** The fields that a group uses of each subject, as JSON; null where they aren't stated. */
type UsesBySubject = Map<string, string | null>;

export const claimGroups = command({
  summary: 'Tie groups to a service without a manifest',
  permission: 'inventory',
  input: z.object({
    env: name,
    groups: groupNames,
    service: nameSchema.optional().describe('Left out, each group becomes a service of its own name.'),
    team: nameSchema.optional(),
    uses: usesSchema.optional(),
    subject: name.optional().describe('The subject that `uses` speaks of. What was said of its others is kept.'),
  }),
  async run(transaction, { env, groups, service, team, uses, subject }) {
    const { tx, now, lock } = transaction;
    const environment = environmentOf(transaction, env);
    await lock(INVENTORY_LOCK);
    await requireGroups(tx, env, groups);
    if (subject !== undefined && !(await tx.subject.findUnique({ where: { env_name: { env, name: subject } } }))) {
      throw await unknownSubject(tx, env, subject);
    }

    const subjectsOf = await subjectsByGroup(tx, env, groups);
    const shelf = new SchemaShelf(tx, env);
    const spokenOf = subject === undefined ? [...new Set([...subjectsOf.values()].flat())] : [subject];
    if (uses !== undefined) {
      if (spokenOf.length === 0)
        throw new Failure('bad-input', `uses: no subject that ${groups.join(', ')} reads is known. Name the subject.`);
      checkUses(uses, await shelf.allModelsOf(spokenOf), 'uses', `any version of ${spokenOf.slice(0, 5).join(' or ')}`);
    }
    // Fields of one subject say nothing of another that has none of them.
    const stated: UsesBySubject = new Map();
    for (const each of spokenOf) {
      const found = uses && (await shelf.pathsIn(each, uses));
      stated.set(each, found && (found.length > 0 || uses.length === 0) ? JSON.stringify(found.toSorted()) : null);
    }

    const claims = [];
    for (const group of groups) {
      const read = subjectsOf.get(group) ?? [];
      const said: UsesBySubject = new Map([...stated].filter(([each]) => subject !== undefined || read.includes(each)));
      claims.push(
        await claimGroup(transaction, {
          env,
          group,
          service: service ?? group,
          team,
          read,
          said,
          keepsRest: subject !== undefined,
        }),
      );
    }

    await watchGroups(transaction, env, groups);
    const owners = await loadGroupOwners({ db: tx, environment, now }, groups);
    const warnings = claims.flatMap(({ group, service: claimant, subjects }) => [
      ...(owners.get(group)?.declaredBy.includes(claimant)
        ? [
            `The manifest of ${claimant} names ${group}, and speaks for the topics that it lists. Correct its uses there.`,
          ]
        : []),
      ...subjects
        .filter((each) => uses !== undefined && each.uses === null)
        .map(
          (each) =>
            `${group} also reads ${each.subject}, and which of those fields it uses is not stated. Claim it again for that subject.`,
        ),
    ]);
    return { env, claims, warnings };
  },
});

async function subjectsByGroup(tx: Db, env: string, groups: readonly string[]): Promise<Map<string, string[]>> {
  const topics = await loadTopicsOfGroups(tx, env, groups);
  const subjectsOf = (group: string): string[] =>
    topics
      .filter((topic) => topic.groups.includes(group))
      .flatMap((topic) => subjectsFor(group, topic).map(({ subject }) => subject));
  return new Map(groups.map((group) => [group, [...new Set(subjectsOf(group))]]));
}

interface Statement {
  env: string;
  group: string;
  service: string;
  team: string | undefined;
  read: readonly string[];
  said: UsesBySubject;
  keepsRest: boolean;
}

interface Claimed {
  group: string;
  service: string;
  changed: boolean;
  subjects: { subject: string; uses: string[] | null }[];
}

async function claimGroup(
  transaction: Transaction,
  { env, group, team, read, said, keepsRest, ...statement }: Statement,
): Promise<Claimed> {
  const { tx, actor, now, audit } = transaction;
  const earlier = await tx.claim.findUnique({
    where: { env_group: { env, group } },
    include: { service: true, subjects: true },
  });
  if (earlier) requireOwnService(actor, earlier.service);
  const published = await tx.service.findFirst({ where: { name: statement.service, versions: { some: {} } } });
  if (team !== undefined && published?.team && published.team !== team) {
    throw new Failure(
      'conflict',
      `${published.name} belongs to the team "${published.team}". To move it, change its manifest.`,
    );
  }
  const service = await ensureService(transaction, statement.service, team);

  const before: UsesBySubject = new Map(
    earlier?.serviceId === service.id ? earlier.subjects.map(({ subject, uses }) => [subject, uses]) : [],
  );
  const after: UsesBySubject = new Map([
    ...read.map((subject) => [subject, null] as const),
    ...(keepsRest ? before : []),
    ...said,
  ]);
  const subjects = [...after]
    .sort()
    .map(([subject, uses]) => ({ subject, uses: uses === null ? null : fromJson<string[]>(uses) }));
  const changed =
    earlier?.serviceId !== service.id ||
    before.size !== after.size ||
    [...after].some(([subject, uses]) => before.get(subject) !== uses);
  if (changed) {
    if (earlier) await tx.claim.delete({ where: { id: earlier.id } });
    const rows = [...after].map(([subject, uses]) => ({ env, subject, uses }));
    await tx.claim.create({
      data: { env, group, serviceId: service.id, claimedAt: now, subjects: { createMany: { data: rows } } },
    });
    audit({
      action: 'claim.made',
      env,
      subject: subjects.length === 1 ? subjects[0]?.subject : undefined,
      summary: `Claimed the group ${group} for ${service.name}`,
      details: {
        group,
        service: service.name,
        subjects,
        earlier: earlier && { service: earlier.service.name, subjects: earlier.subjects },
      },
    });
  }
  return { group, service: service.name, changed, subjects };
}
