import type { Side } from './span';

const CONTEXT = /^:\.[^:]*:/;
const TOPIC_NAME = /^[\w.-]{1,249}$/;
const RECORD_NAME = /^[A-Za-z_][\w.]*$/;

function split(subject: string): { topic: string | undefined; rest: string } {
  const name = subject.replace(CONTEXT, '');
  const dash = name.lastIndexOf('-');
  return { topic: dash < 0 ? undefined : name.slice(0, dash), rest: name.slice(dash + 1) };
}

/** The topic that a subject's name alone points to: `orders-value`, `orders-key` or `orders-com.example.Placed`. */
export function topicNamedBy(subject: string): { topic: string; side: Side } | undefined {
  const { topic, rest } = split(subject);
  if (topic === undefined || !TOPIC_NAME.test(topic)) return undefined;
  if (rest === 'key' || rest === 'value') return { topic, side: rest };
  return RECORD_NAME.test(rest) && /^[A-Z]|\./.test(rest) ? { topic, side: 'value' } : undefined;
}

/**
 * How well a subject that has a record's id fits the topic and side where that record lies; 0 is best. Subjects share
 * an id when their schemas are equal, and contexts number their ids apart.
 */
export function distanceOf(subject: string, topic: string, side: Side): number {
  const name = split(subject);
  const isSide = name.rest === 'key' || name.rest === 'value';
  if (name.topic === topic && name.rest === side) return 0;
  if (name.topic === topic && !isSide) return 1;
  // A raw integer key begins like a prefix, and would tie its topic to any subject at all.
  if (side === 'key' && name.rest === 'value') return Infinity;
  // A deserializer tries the default context before the others.
  return (name.topic === undefined ? 2 : 3) + (CONTEXT.test(subject) ? 2 : 0);
}
