import { matchesPattern } from '@/lib/domain/name-pattern';
import type { TopicSurvey } from './log';
import type { LogSettings } from './log-settings';

const INTERNAL_TOPICS = ['__*', '_schemas', '_confluent*', '_redpanda*'];

export type TopicFilter = (topic: string) => boolean;

/** Which topics are read. The cluster's own are left out, unless `include` names one in full. */
export function topicFilter({ include = ['*'], exclude = [] }: LogSettings): TopicFilter {
  return (topic) => {
    const isIn = (patterns: string[]) => patterns.some((pattern) => matchesPattern(pattern, topic));
    return isIn(include) && !isIn(exclude) && (!isIn(INTERNAL_TOPICS) || include.includes(topic));
  };
}

/** A topic that matters to a subject and is not read must not look empty. */
export function unreadTopic(name: string, problem: string): TopicSurvey {
  return { name, config: {}, compacts: false, partitions: [], problem };
}

export function filteredTopic(name: string): TopicSurvey {
  return unreadTopic(name, "The configuration's include or exclude leaves it out.");
}
