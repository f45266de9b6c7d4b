const INTERNAL_SUFFIX = /-(changelog|repartition|subscription-(registration|response)-topic)$/;

/** The Kafka Streams applications whose internal topic this could be, longest name first. A group has its application's name. */
export function possibleApplications(topic: string): string[] {
  if (!INTERNAL_SUFFIX.test(topic)) return [];
  const parts = topic.replace(INTERNAL_SUFFIX, '').split('-');
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('-')).slice(1);
}

/** An application restores its state from the start of a changelog, whatever it has committed. */
export function isChangelog(topic: string): boolean {
  return topic.endsWith('-changelog');
}
