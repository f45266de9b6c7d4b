import { z } from 'zod';
import { fromJson, type Db } from '@/lib/adapters/db/db';
import { ANY_APPROVER } from '@/lib/domain/review/review-state';
import { PERSON, personOf } from '@/lib/features/access/identify';
import { findReviews } from '@/lib/features/reviews/stored-review';
import type { Cause } from './notify-job';

const facts = z
  .object({
    review: z.number(),
    reviews: z.array(z.number()),
    teams: z.array(z.string()),
    team: z.string(),
    service: z.string(),
    topic: z.string(),
    field: z.string(),
  })
  .partial();

interface Audience {
  teams: string[];
  people: string[];
  /** The page that it is about. */
  path: string;
}

/** Who should hear. Where no team is known, or a team has nobody, the admins do. */
export async function audienceOf(db: Db, { kind, env, subject, by, details }: Cause): Promise<Audience> {
  const known = facts.safeParse(fromJson(details)).data ?? {};
  const path = pathOf({ env, subject, ...known });
  if (kind === 'audit-head') return { teams: [], people: [], path };

  const reviews = await findReviews(db, {
    where: { id: { in: known.reviews ?? (known.review ? [known.review] : []) } },
  });
  const authors = reviews.flatMap((review) => review.authors);
  const subjects = [subject ?? [], reviews.map((review) => review.subject)].flat();
  const owned = await db.subject.findMany({ where: { env, name: { in: subjects } }, select: { owner: true } });
  const owners = owned.flatMap(({ owner }) => owner ?? []);
  const everyone = (await db.user.findMany({ where: { role: { not: 'viewer' } }, select: PERSON })).map(personOf);
  const emailsOf = (people: typeof everyone) => people.map(({ email }) => email);
  const inTeams = (teams: readonly string[]) =>
    everyone.filter((person) => person.teams.some((team) => teams.includes(team)));

  if (kind === 'sign-off-needed') {
    const asked = known.teams ?? [];
    const signers = (asked.includes(ANY_APPROVER) ? everyone : inTeams(asked)).filter(({ role }) => role !== 'member');
    const teams = asked.flatMap((team) => (team === ANY_APPROVER ? owners : team));
    return { teams: [...new Set(teams)], people: emailsOf(signers).filter((email) => !authors.includes(email)), path };
  }
  if (kind === 'decision') {
    const teams = reviews.flatMap(({ asks }) => asks.flatMap((ask) => ask.teams));
    return { teams: [...new Set(teams)], people: authors.filter((email) => email !== by), path };
  }
  const teams = [...new Set([owners, known.teams ?? [], known.team ?? []].flat())];
  const members = inTeams(teams);
  return {
    teams,
    people: emailsOf(members.length > 0 ? members : everyone.filter(({ role }) => role === 'admin')),
    path,
  };
}

function pathOf({
  env,
  subject,
  review,
  service,
  topic,
  field,
}: z.output<typeof facts> & Pick<Cause, 'env' | 'subject'>): string {
  const address = (...segments: (string | number)[]) => `/${segments.map(encodeURIComponent).join('/')}`;
  if (env === undefined) return address('audit');
  if (review !== undefined) return address(env, 'reviews', review);
  if (subject !== undefined && field !== undefined) return address(env, 'subjects', subject, 'fields', field);
  if (topic !== undefined) return address(env, 'topics', topic);
  return service === undefined ? address(env) : address(env, 'consumers', service);
}
