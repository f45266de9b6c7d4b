import { z } from 'zod';
import { fromJson } from '@/lib/adapters/db/db';
import { environmentOf } from '@/lib/features/context';
import { whole } from '@/lib/features/inputs';
import { query } from '@/lib/features/use-case';
import { describeChange, describeRuling, type RulingView } from './describe-change';
import { nameOf } from './lock-review';
import { findReviewOf, loadCheck, ruleAgain } from './rule-again';
import { linkToCheck, type ReviewLink } from './stored-review';
import { findWaivers } from './waivers';

export const getCheck = query({
  summary: "A check's verdict as it was given and, for a schema, as it is now",
  permission: 'read',
  input: z.object({ id: whole }),
  async run(reading, { id }) {
    const { db, actor, now } = reading;
    const check = await loadCheck(db, id);
    const { env, kind, about, authors, link, breakGlass, askedBy, askedAt } = check;
    const given = fromJson<RulingView & { review?: ReviewLink }>(check.answer);
    const ruled = await ruleAgain({ db, environment: environmentOf(reading, env), now }, check);
    const ruling = describeRuling(ruled?.ruling ?? given);
    // A change that was marked since has opened a review which the check didn't know of.
    const current = ruled && (await findReviewOf(db, ruled));
    const subjects = [...ruling.reasons, ...ruling.warnings].flatMap(({ subject }) => subject ?? []);
    return {
      ...linkToCheck(reading, check),
      ...{ env, kind, about, authors, link, breakGlass, askedBy, askedAt },
      givenVerdict: given.verdict,
      isLive: ruled !== undefined,
      ruling,
      review: (current ?? given.review)?.id ?? null,
      waivers: await findWaivers(db, env, [...new Set(subjects)], now),
      ...(await describeChange(db, check, ruled?.base ?? { version: null }, ruled?.findings ?? [])),
      you: { isAuthor: authors.includes(nameOf(actor)) },
    };
  },
});
