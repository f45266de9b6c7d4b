import { z } from 'zod';
import type { EnvironmentConfig } from '@/lib/adapters/config/config';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { Failure } from '@/lib/domain/failure';
import type { Finding } from '@/lib/domain/meaning/finding';
import { DECISION_WORDS } from '@/lib/domain/review/review-words';
import { environmentOf } from '@/lib/features/context';
import { tableDownload } from '@/lib/features/download';
import { name } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import type { Prisma, Registration, SchemaVersion } from '@/lib/generated/sqlite/client';
import { findDecisions } from './find-decisions';
import { policyAt } from './record-policies';
import { findReviews, sharesFinding } from './stored-review';
import { findWaivers } from './waivers';

const COLUMNS = [
  'env',
  'subject',
  'version',
  'schemaId',
  'registeredAt',
  'deleted',
  'outcome',
  'findings',
  'reviews',
  'authors',
  'signers',
  'breakGlass',
  'waivers',
  'policy',
];

export const exportRegistrations = query({
  summary: 'Export every version first seen in a period, with its outcome, authors, signers, waivers and policy',
  permission: 'read',
  input: z.object({
    env: name.optional(),
    subject: name.optional(),
    from: z.coerce.date<string>().optional(),
    /** Not included. */
    to: z.coerce.date<string>().optional(),
    format: z.enum(['csv', 'json']).default('csv'),
  }),
  run(reading, { env, subject, from, to, format }) {
    const { db, config } = reading;
    if (from && to && from >= to) throw new Failure('bad-input', 'The period ends before it begins.');
    const environments = env === undefined ? config.environments : [environmentOf(reading, env)];
    const rows = walkVersions(
      db,
      environments,
      { subject: { name: subject }, firstSeenAt: { gte: from, lt: to } },
      format,
    );
    return Promise.resolve(tableDownload('registrations', format, COLUMNS, rows));
  },
});

async function* walkVersions(
  db: Db,
  environments: readonly EnvironmentConfig[],
  where: Prisma.SchemaVersionWhereInput,
  format: 'csv' | 'json',
): AsyncGenerator<object> {
  for (const environment of environments) {
    for (let after: number | undefined = 0; after !== undefined;) {
      const batch: (SchemaVersion & { subject: { name: string } })[] = await db.schemaVersion.findMany({
        where: { ...where, env: environment.name, id: { gt: after } },
        include: { subject: { select: { name: true } } },
        orderBy: { id: 'asc' },
        take: 500,
      });
      for (const row of batch) {
        const { env, subject, version, schemaId, firstSeenAt: registeredAt, deleted, approval } = row;
        // A first sync may bring tens of thousands, and nobody has decided anything about those.
        const account = approval === 'baseline' ? undefined : await accountFor(db, environment, subject.name, row);
        const cells = account && format === 'csv' ? inWords(account) : account;
        yield { env, subject: subject.name, version, schemaId, registeredAt, deleted, outcome: 'baseline', ...cells };
      }
      after = batch.at(-1)?.id;
    }
  }
}

async function accountFor(db: Db, environment: EnvironmentConfig, subject: string, row: SchemaVersion) {
  const { env, version, firstSeenAt, fingerprint } = row;
  const registration = await db.registration.findUnique({ where: { env_subject_version: { env, subject, version } } });
  const findings = fromJson<Pick<Finding, 'id' | 'path' | 'title'>[]>(registration?.findings ?? '[]');
  const ids = findings.map(({ id }) => id);
  const reviews = (await findReviews(db, { where: { env, subject, kind: 'schema' } })).filter((review) =>
    sharesFinding(review, ids),
  );
  const checks = await db.check.findMany({
    where: { env, kind: 'schema', about: subject, fingerprint: fingerprint ?? '', askedAt: { lte: firstSeenAt } },
    select: { authors: true, breakGlass: true, askedAt: true },
    orderBy: { id: 'asc' },
  });
  const authors = [
    ...reviews.flatMap((review) => [...review.authors, ...review.strangers]),
    ...checks.flatMap((check) => fromJson<string[]>(check.authors)),
  ];
  const decisions = await findDecisions(db, environment, subject, ids);
  const waivers = await findWaivers(db, env, [subject], checks.at(-1)?.askedAt ?? firstSeenAt, firstSeenAt);
  return {
    outcome: outcomeOf(row, registration, findings.length > 0),
    findings,
    reviews: reviews.map(({ id, state }) => ({ id, state })),
    authors: [...new Set(authors)],
    signers: decisions.map(
      ({ signer, teams, standsInFor, decision, answer, reason, review, decidedAt, revokedAt }) => ({
        signer,
        teams,
        standsInFor,
        decision,
        answer,
        reason,
        review,
        decidedAt,
        revokedAt,
      }),
    ),
    breakGlass: checks.flatMap(({ breakGlass }) => breakGlass ?? []),
    waivers,
    policy: await policyAt(db, env, subject, firstSeenAt),
  };
}

/** For a spreadsheet: each list is a cell with a line for each item. */
function inWords({
  findings,
  reviews,
  authors,
  signers,
  breakGlass,
  waivers,
  ...rest
}: Awaited<ReturnType<typeof accountFor>>): object {
  const signerLine = ({
    signer,
    teams,
    standsInFor,
    decision,
    reason,
    decidedAt,
    revokedAt,
  }: (typeof signers)[number]) => {
    const forTeams = [...teams, ...standsInFor.map((team) => `standing in for ${team}`)].join(', ') || 'no team';
    const revoked = revokedAt ? `, revoked ${revokedAt.toISOString()}` : '';
    return `${signer} (${forTeams}) ${DECISION_WORDS[decision]} ${decidedAt.toISOString()}${revoked}: ${reason}`;
  };
  return {
    ...rest,
    findings: findings.map(({ path, title }) => (path ? `${path}: ${title}` : title)).join('\n'),
    reviews: reviews.map(({ id, state }) => `${id} (${state})`).join('\n'),
    authors: authors.join('\n'),
    signers: signers.map(signerLine).join('\n'),
    breakGlass: breakGlass.join('\n'),
    waivers: waivers
      .map(
        ({ grantedBy, problem, expiresAt, reason }) =>
          `${grantedBy} waived "${problem}" until ${expiresAt.toISOString()}: ${reason}`,
      )
      .join('\n'),
  };
}

function outcomeOf(
  { problem, approval }: SchemaVersion,
  registration: Registration | null,
  hasFindings: boolean,
): string {
  if (problem !== null) return 'unreadable';
  if (approval === 'unreviewed') return 'unreviewed';
  if (registration?.signedFirst === false) return 'approved-afterwards';
  return hasFindings ? 'approved' : 'no-findings';
}
