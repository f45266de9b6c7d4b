import type { z } from 'zod';
import { Failure } from '@/lib/domain/failure';
import { environmentOf } from '@/lib/features/context';
import { proposalInput } from '@/lib/features/reviews/proposal-input';
import { loadCheck, ruleAgain } from '@/lib/features/reviews/rule-again';
import { loadReview } from '@/lib/features/reviews/stored-review';
import { procedure, query, type Reading } from '@/lib/features/use-case';
import { checkPayloads } from './check-payloads';
import { fetchRealPayloads } from './fetch-real-payloads';
import { isOpenTopic } from './payload-access';

export const getPayloadChecks = query({
  summary: "The seven checks on a review's or a check's schema, with generated payloads",
  permission: 'read',
  input: proposalInput,
  async run(reading, input) {
    const { ruled, topics } = await loadProposal(reading, input);
    return { ...(await checkPayloads(reading.db, ruled)), realTopics: topics.map(({ name }) => name) };
  },
});

export const checkRealPayloads = procedure({
  summary: 'The seven checks with real payloads, which are fetched now, masked and not kept. It is audited.',
  permission: 'payloads',
  input: proposalInput,
  async run(scope, input) {
    const { scene, ruled, topics } = await loadProposal(scope, input);
    const { env, subject } = ruled;
    if (topics.length === 0) {
      const how = 'Name its topic under payloads.topics in readership.yaml.';
      throw new Failure('conflict', `Real payloads of ${subject} are not turned on in ${env}. ${how}`);
    }
    const { problems, ...real } = await fetchRealPayloads(scene, ruled, topics);
    const report = await checkPayloads(scope.db, ruled, real);
    const shown = report.checks.flatMap(({ trials }) => trials.flatMap(({ position }) => position ?? []));
    const details = { ...input, topics: topics.map(({ name }) => name), shown: [...new Set(shown)] };
    await scope.transact(({ audit }) =>
      Promise.resolve(
        audit({ action: 'payloads.viewed', env, subject, summary: `Looked at real payloads of ${subject}`, details }),
      ),
    );
    return { ...report, problems };
  },
});

async function loadProposal(reading: Reading, { review, check }: z.output<typeof proposalInput>) {
  const { db, now } = reading;
  const id = review ?? check;
  if (id === undefined || (review !== undefined && check !== undefined)) {
    throw new Failure('bad-input', 'Give either a review or a check.');
  }
  const kept = await (review === undefined ? loadCheck : loadReview)(db, id);
  const scene = { db, now, environment: environmentOf(reading, kept.env) };
  const ruled = await ruleAgain(scene, kept);
  if (!ruled) throw new Failure('bad-input', `${review === undefined ? 'Check' : 'Review'} ${id} proposes no schema.`);
  return { scene, ruled, topics: ruled.evidence.topics.filter((topic) => isOpenTopic(scene.environment, topic)) };
}
