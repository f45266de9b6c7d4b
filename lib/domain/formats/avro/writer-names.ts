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
  type Shape,
} from './avro-type';
import { oncePerSchema } from './once-per-schema';
import { flatText, type Renaming } from './print-types';
import { internShape } from './shapes';

/**
 * The names that a writer's types and fields have for a reader. Java's decoder doesn't look aliases up as it goes: it
 * first renames the writer's whole schema by all the reader's aliases, finding a field's by its record's full name.
 * Unless the two are then equal it does so again, and an alias can lead on to another.
 */
export class WriterNames implements Renaming {
  /** Shared by all the readers that rename alike. */
  readonly shape: Shape;
  private readonly typeAliases = new Map<string, Name>();
  private readonly fieldAliases = new Map<string, Map<string, string>>();

  constructor(
    reader: AvroType | undefined,
    private readonly rounds: 1 | 2,
  ) {
    if (reader) this.collect(reader, new Set());
    const fieldAliases = Array.from(this.fieldAliases, ([record, aliases]) => [record, [...aliases]]);
    this.shape = internShape(JSON.stringify([rounds, [...this.typeAliases], fieldAliases]));
  }

  get changesAny(): boolean {
    return this.typeAliases.size > 0 || this.fieldAliases.size > 0;
  }

  /** Whether a name that an alias gives is itself an alias, without which a second round changes nothing. */
  get hasChains(): boolean {
    for (const { fullName } of this.typeAliases.values()) if (this.typeAliases.has(fullName)) return true;
    return [...this.fieldAliases.values()].some((aliases) => [...aliases.values()].some((name) => aliases.has(name)));
  }

  ofType(type: AvroNamed): Name {
    const once = this.follow(type.name);
    return this.rounds === 1 ? once : this.follow(once);
  }

  ofField(record: AvroRecord, field: AvroField): string {
    const once = this.follow(record.name);
    const name = this.fieldAliases.get(once.fullName)?.get(field.name) ?? field.name;
    if (this.rounds === 1) return name;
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

const UNCHANGED = new WriterNames(undefined, 1);
const namesFor = oncePerSchema(({ root }) => {
  const once = new WriterNames(root, 1);
  return { once, twice: once.hasChains ? new WriterNames(root, 2) : undefined };
});
const identityOf = oncePerSchema(({ root }) => flatText(root, 'identity'));

/** Java renames nothing in a writer's schema that equals the reader's. */
export function writerNamesFor({ reader, writer }: Pair<AvroSchema>): WriterNames {
  const { once, twice } = namesFor(reader);
  if (!once.changesAny || identityOf(reader) === identityOf(writer)) return UNCHANGED;
  return twice && identityOf(reader) !== flatText(writer.root, 'identity', once) ? twice : once;
}
