import type { Schema } from '@/lib/domain/formats/format';
import type { Reader, Readership } from '@/lib/domain/inventory/readership';
import { parsePath } from '@/lib/domain/schema/field-path';
import type { Contract } from './contract';
import { type Json, payloadSchema } from './payload-schema';

export interface DescribedSubject extends Pick<Readership, 'readers' | 'writers'> {
  name: string;
  version: number;
  schema: Schema;
  contract: Contract;
  topics: readonly string[];
}

interface Channel {
  address: string | null;
  messages: Json;
}

/** A channel for each topic, a message for each subject, and an operation for each service that reads or writes one. */
export function asyncApiDocument(
  info: { title: string; version: string; description: string },
  subjects: readonly DescribedSubject[],
): Json {
  const [schemas, messages, operations] = [new Section<Json>(), new Section<Json>(), new Section<Json>()];
  const channels = new Section<Channel>();
  const channelIds = new Map<string, [string, Channel]>();

  for (const subject of subjects) {
    const payload = payloadSchema(subject.schema.model, (name, schema) => ({
      $ref: `#/components/schemas/${schemas.add(`${subject.name}.${name}`, schema)}`,
    }));
    const messageId = messages.add(subject.name, messageOf(subject, payload));

    for (const topic of subject.topics.length > 0 ? subject.topics : [undefined]) {
      const fresh: Channel = { address: topic ?? null, messages: {} };
      const [channelId, channel] = (topic !== undefined && channelIds.get(topic)) || [
        channels.add(topic ?? subject.name, fresh),
        fresh,
      ];
      if (topic !== undefined) channelIds.set(topic, [channelId, channel]);
      channel.messages[messageId] = { $ref: `#/components/messages/${messageId}` };

      for (const [action, parties] of [
        ['send', subject.writers],
        ['receive', subject.readers],
      ] as const) {
        const here: Pick<Reader, 'service' | 'team' | 'group'>[] = parties.filter(
          (party) => topic === undefined || party.topic === topic,
        );
        for (const party of new Map(here.map((each) => [each.service, each])).values()) {
          operations.add(`${party.service}.${action}.${subject.name}`, {
            action,
            summary: `${party.service} ${action === 'send' ? 'writes' : 'reads'} ${subject.name}`,
            channel: { $ref: `#/channels/${channelId}` },
            messages: [{ $ref: `#/channels/${channelId}/messages/${messageId}` }],
            ...(party.group && { bindings: { kafka: { groupId: { type: 'string', enum: [party.group] } } } }),
            'x-service': party.service,
            ...(party.team && { 'x-team': party.team }),
          });
        }
      }
    }
  }
  return {
    asyncapi: '3.0.0',
    info,
    channels: channels.entries,
    operations: operations.entries,
    components: { messages: messages.entries, schemas: schemas.entries },
  };
}

function messageOf({ name, version, schema, contract }: DescribedSubject, payload: Json): Json {
  const { description, eventId, fields = {}, ...promises } = contract;
  const pointer = eventId && parsePath(eventId).map((segment) => segment.replaceAll('~', '~0').replaceAll('/', '~1'));
  return {
    name,
    ...(description && { description }),
    contentType: { AVRO: 'application/avro', PROTOBUF: 'application/protobuf', JSON: 'application/json' }[
      schema.format
    ],
    payload,
    ...(pointer && {
      correlationId: { description: 'The event id', location: `$message.payload#/${pointer.join('/')}` },
    }),
    // A list, since a field called "$ref" would be taken for a reference if it were a key.
    'x-contract': { eventId, ...promises, fields: Object.entries(fields).map(([path, terms]) => ({ path, ...terms })) },
    'x-registry': { subject: name, version, format: schema.format, schema: schema.source.schema },
  };
}

/** A map whose keys AsyncAPI restricts. Names that differ only in what it forbids still get an id each. */
class Section<Entry> {
  readonly entries: Record<string, Entry> = {};
  private readonly uses = new Map<string, number>();

  add(name: string, entry: Entry): string {
    const stem = name.replaceAll(/[^\w.-]|^_/g, '-');
    let id = stem;
    while (id in this.entries) {
      const use = (this.uses.get(stem) ?? 1) + 1;
      this.uses.set(stem, use);
      id = `${stem}-${use}`;
    }
    this.entries[id] = entry;
    return id;
  }
}
