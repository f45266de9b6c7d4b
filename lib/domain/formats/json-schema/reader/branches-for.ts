import { remembered } from '@/lib/domain/remembered';
import { ownMember } from '@/lib/domain/formats/json-text';
import type { Subschema } from '../subschema';
import { clausesOf, type Choice } from './clauses';

/** A union this narrow is searched in full. */
const FEW = 8;

/** The property that tells branches apart, or undefined for the value itself. */
type Tag = string | undefined;

interface TagIndex {
  tag: Tag;
  byKey: Map<string, number[]>;
}

/**
 * The places of the branches that a value might match, given the keys that it or one of its properties must have.
 * Without this, a union of n tagged branches would take n² comparisons.
 */
export function branchesFor(choice: Choice, keysOf: (tag: Tag) => Iterable<string> | undefined): number[] {
  const index = choice.branches.length > FEW ? indexOf(choice) : undefined;
  const keys = index && keysOf(index.tag);
  if (!index || !keys) return [...choice.branches.keys()];
  return [...new Set([...[...keys].flatMap((key) => index.byKey.get(key) ?? []), ...index.untagged])];
}

const indexOf = remembered(({ branches }: Choice): TagIndex & { untagged: number[] } => {
  const indexes = new Map<Tag, TagIndex>();
  branches.forEach((branch, place) => {
    for (const [tag, keys] of tagsOf(branch)) {
      const index = indexes.get(tag) ?? { tag, byKey: new Map<string, number[]>() };
      indexes.set(tag, index);
      for (const key of keys) {
        const places = index.byKey.get(key) ?? [];
        places.push(place);
        index.byKey.set(key, places);
      }
    }
  });
  const none: TagIndex = { tag: undefined, byKey: new Map() };
  const best = [...indexes.values()].reduce((a, b) => (b.byKey.size > a.byKey.size ? b : a), none);
  const tagged = new Set([...best.byKey.values()].flat());
  return { ...best, untagged: [...branches.keys()].filter((place) => !tagged.has(place)) };
});

function tagsOf(branch: Subschema): Map<Tag, Iterable<string>> {
  const tags = new Map<Tag, Iterable<string>>();
  const add = (tag: Tag, schema: Subschema): void => {
    for (const clause of clausesOf(schema))
      if (clause.kind === 'shape' && clause.values) tags.set(tag, clause.values.keys());
  };
  add(undefined, branch);
  for (const { kind, source } of clausesOf(branch)) {
    const { properties = {} } = kind === 'shape' ? source.keywords : {};
    for (const name of Object.keys(properties)) add(name, source.child(ownMember(properties, name) ?? true));
  }
  return tags;
}
