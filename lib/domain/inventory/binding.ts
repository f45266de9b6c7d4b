import { nameIn, type Entry, type Named, type PublishedManifest, type Side, type StoredSchema } from './manifest';

/** One read or write of a record's value or key, with the names that it has in one environment. Names may be patterns. */
export interface Binding {
  /** Its place in the manifest, as `reads[0].key`. */
  where: string;
  direction: 'read' | 'write';
  side: 'key' | 'value';
  topic?: string | undefined;
  subject?: string | undefined;
  /** A consumer group, or a queue. */
  group?: string | undefined;
  /** The group is a queue, and so reads whatever is routed to it. */
  isQueue?: boolean | undefined;
  schema?: StoredSchema | undefined;
  version?: number | 'latest' | undefined;
  message?: string | undefined;
  uses?: string[] | undefined;
  replays: boolean;
  replaysFrom?: number | undefined;
  deadLetter?: string | undefined;
  forwardsTo: string[];
}

export function bindingsOf(manifest: PublishedManifest, environment: string): Binding[] {
  return [
    ...(manifest.reads ?? []).flatMap((entry, index) => bindEntry(entry, 'read', `reads[${index}]`, environment)),
    ...(manifest.writes ?? []).flatMap((entry, index) => bindEntry(entry, 'write', `writes[${index}]`, environment)),
  ];
}

function bindEntry(
  entry: Entry<StoredSchema>,
  direction: Binding['direction'],
  where: string,
  environment: string,
): Binding[] {
  const nameOf = (named: Named | undefined, key: string): string | undefined =>
    nameIn(named, environment, `${where}.${key}`);
  const bind = (side: Binding['side'], part: Side<StoredSchema>): Binding => ({
    where: side === 'key' ? `${where}.key` : where,
    direction,
    side,
    topic: nameOf(entry.topic, 'topic'),
    subject: nameOf(part.subject, side === 'key' ? 'key.subject' : 'subject'),
    group: nameOf(entry.group, 'group') ?? nameOf(entry.queue, 'queue'),
    ...(entry.queue !== undefined && { isQueue: true }),
    schema: part.schema,
    version: part.version,
    message: part.message,
    uses: part.uses,
    replays: entry.replays ?? false,
    replaysFrom: part.replaysFrom,
    deadLetter: nameOf(entry.deadLetter, 'deadLetter'),
    forwardsTo: [entry.forwardsTo ?? []].flat().flatMap((each) => nameOf(each, 'forwardsTo') ?? []),
  });
  return entry.key ? [bind('value', entry), bind('key', entry.key)] : [bind('value', entry)];
}
