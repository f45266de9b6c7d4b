import { Failure } from '@/lib/domain/failure';
import { groupBy } from '@/lib/domain/group-by';
import type { DEAD_LETTER_WORDS } from '@/lib/domain/topics/words';
import { environmentOf } from '@/lib/features/context';
import { pageOf, paging } from '@/lib/features/inputs';
import { listDeadLetters } from '@/lib/features/inventory/list-dead-letters';
import { query } from '@/lib/features/use-case';
import { describeDeadLetters } from './describe-dead-letters';
import { findTopics, topicInput } from './topic-input';

export const listDeadLetterRoutes = query({
  summary: "Each running reader of a topic, with its dead-letter topic's depth and growth, or the lack of one",
  permission: 'read',
  input: topicInput.extend(paging),
  async run(reading, input) {
    const { db, now } = reading;
    const { env, topic } = input;
    if ((await findTopics(reading, input)).every(({ onlyRoutes }) => onlyRoutes)) {
      throw new Failure(
        'bad-input',
        `${topic} passes its messages on to queues. The list of its queues has their dead letters.`,
      );
    }
    const routes = await listDeadLetters(db, environmentOf(reading, env), topic, now);
    const all = [...groupBy(routes, ({ service, group, deadLetter }) => JSON.stringify([service, group, deadLetter]))]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([, alike]) => alike);
    const { skip, take } = pageOf(input);
    const shown = all.slice(skip, skip + take);
    const names = { in: shown.flatMap(([{ deadLetter }]) => deadLetter ?? []) };
    const watches = await db.deadLetterWatch.findMany({ where: { env, topic: names } });
    const digests = await db.topicDigest.findMany({ where: { env, name: names } });

    const rows = shown.map((alike) => {
      const [{ service, group = null, deadLetter = null }] = alike;
      const watch = watches.find((each) => each.topic === deadLetter);
      const digest = digests.find(({ name }) => name === deadLetter);
      const measured = digest && digest.partitions > 0;
      const found: keyof typeof DEAD_LETTER_WORDS = measured ? 'found' : digest ? 'unreadable' : 'missing';
      return {
        service,
        serviceVersions: [...new Set(alike.flatMap(({ serviceVersion }) => serviceVersion ?? []))],
        group,
        deadLetter,
        /** `undeclared`: its manifest names none. `missing`: no log shows a topic of that name. */
        state: deadLetter === null ? ('undeclared' as const) : found,
        depth: measured ? Number(digest.offsets) : null,
        /** Null until the sync after the reader's deployment. */
        watch: watch ? describeDeadLetters(watch, now) : null,
      };
    });
    return { rows, total: all.length };
  },
});
