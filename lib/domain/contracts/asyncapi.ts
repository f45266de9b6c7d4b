import { stringify } from 'yaml';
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

type Format = 'yaml' | 'json';

/**
 * A channel for each topic, a message for each subject, and an operation for each service that reads or writes one.
 * Messages, which are most of the text, are given as their subjects arrive; the other sections wait until the end.
 */
export async function* writeAsyncApi(
  info: { title: string; version: string; description: string },
  subjects: AsyncIterable<DescribedSubject> | Iterable<DescribedSubject>,
  format: Format,
): AsyncGenerator<string> {
  const [messages, schemas] = [new Section<Json>('messages', 2, format), new Section<Json>('schemas', 2, format)];
  const [operations, channels] = [
    new Section<Json>('operations', 1, format),
    new Section<Channel>('channels', 1, format),
  ];
  const channelIds = new Map<string, [string, Channel]>();
  const [schemasText, operationsText]: [string[], string[]] = [[], []];
  const head = { asyncapi: '3.0.0', info };
  const json = (text: string) => (format === 'json' ? text : '');
  yield format === 'json' ? `${JSON.stringify(head).slice(0, -1)},"components":{` : `${yamlOf(head)}components:\n`;

  for await (const subject of subjects) {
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
    yield messages.takeText();
    schemasText.push(schemas.takeText());
    operationsText.push(operations.takeText());
  }
  yield* [messages.end(), json(','), ...schemasText, schemas.end(), json('},')];
  yield* [...operationsText, operations.end(), json(','), channels.takeText(), channels.end(), json('}\n')];
}

function yamlOf(value: object): string {
  return stringify(value, { aliasDuplicateObjects: false, version: '1.1' });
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
  private unwritten = new Map<string, Entry>();
  private readonly ids = new Set<string>();
  private readonly uses = new Map<string, number>();
  private isBegun = false;

  constructor(
    private readonly key: string,
    private readonly depth: 1 | 2,
    private readonly format: Format,
  ) {}

  add(name: string, entry: Entry): string {
    const stem = name.replaceAll(/[^\w.-]|^_/g, '-');
    let id = stem;
    while (this.ids.has(id)) {
      const use = (this.uses.get(stem) ?? 1) + 1;
      this.uses.set(stem, use);
      id = `${stem}-${use}`;
    }
    this.ids.add(id);
    this.unwritten.set(id, entry);
    return id;
  }

  /** The text of the entries that were added since the last call. */
  takeText(): string {
    if (this.unwritten.size === 0) return '';
    const [entries, isFirst] = [Object.fromEntries(this.unwritten), !this.isBegun];
    this.unwritten = new Map();
    this.isBegun = true;
    if (this.format === 'json') return (isFirst ? `"${this.key}":{` : ',') + JSON.stringify(entries).slice(1, -1);
    return this.yamlLines(entries)
      .slice(isFirst ? 0 : 1)
      .join('\n');
  }

  end(): string {
    if (this.format === 'json') return this.isBegun ? '}' : `"${this.key}":{}`;
    return this.isBegun ? '' : this.yamlLines({}).join('\n');
  }

  /** From the section's own key on, indented as in the whole document. */
  private yamlLines(entries: object): string[] {
    const section = { [this.key]: entries };
    return yamlOf(this.depth === 1 ? section : { section })
      .split('\n')
      .slice(this.depth - 1);
  }
}
