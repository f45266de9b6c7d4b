import type { Pair } from '@/lib/domain/formats/format';
import type { AvroSchema } from './avro-schema';
import {
  childrenOf,
  isNamed,
  type AvroField,
  type AvroNamed,
  type AvroRecord,
  type AvroType,
  type Name,
} from './avro-type';
import { flatText } from './print-types';

/**
 * The names that a writer's types and fields have for a reader. Java's decoder doesn't look aliases up as it goes: it
 * first renames the writer's whole schema by all the reader's aliases, finding a field's by its record's full name.
 * It does that twice, so an alias can lead on to another.
 */
export class WriterNames {
  private readonly typeAliases = new Map<string, Name>();
  private readonly fieldAliases = new Map<string, Map<string, string>>();

  constructor({ reader, writer }: Pair<AvroSchema>) {
    if (!reader.hasAliases || flatText(reader.root, 'identity') === flatText(writer.root, 'identity')) return;
    this.collect(reader.root, new Set());
  }

  get changesAny(): boolean {
    return this.typeAliases.size > 0 || this.fieldAliases.size > 0;
  }

  ofType(type: AvroNamed): Name {
    return this.follow(this.follow(type.name));
  }

  ofField(record: AvroRecord, field: AvroField): string {
    const once = this.follow(record.name);
    const name = this.fieldAliases.get(once.fullName)?.get(field.name) ?? field.name;
    return this.fieldAliases.get(this.follow(once).fullName)?.get(name) ?? name;
  }

  private follow(name: Name): Name {
    return this.typeAliases.get(name.fullName) ?? name;
  }

  private collect(type: AvroType, seen: Set<AvroType>): void {
    if (isNamed(type)) {
      for (const alias of type.aliases) this.typeAliases.set(alias.fullName, type.name);
      if (seen.has(type)) return;
      seen.add(type);
    }
    for (const child of childrenOf(type)) this.collect(child, seen);
    if (type.kind !== 'record') return;
    const aliases = new Map(type.fields.flatMap(({ name, aliases }) => aliases.map((alias) => [alias, name] as const)));
    if (aliases.size === 0) return;
    for (const { fullName } of [type.name, ...type.aliases]) this.fieldAliases.set(fullName, aliases);
  }
}
