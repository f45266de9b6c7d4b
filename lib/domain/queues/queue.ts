/** A group whose messages wait in a place of its own, which can't be looked into without disturbing them. */
export interface Queue {
  name: string;
  /** Delivered and unacknowledged messages count, since they may be delivered again. Null where it isn't known. */
  depth: number | null;
  /** Nothing in it was published before this. Null until it has been seen empty. */
  emptyAt: Date | null;
  /** The queues that get its dead letters. */
  deadLetterQueues: readonly string[];
  /** The queues whose messages can come to it with nobody's help. */
  feeders: readonly string[];
}

/** The queue, and every other whose messages can come to it. */
export function upstreamOf<Each extends Queue>(name: string, queues: ReadonlyMap<string, Each>): Each[] {
  const names = new Set([name]);
  for (const each of names) for (const feeder of queues.get(each)?.feeders ?? []) names.add(feeder);
  return [...names].flatMap((each) => queues.get(each) ?? []);
}
