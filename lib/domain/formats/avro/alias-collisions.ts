import { childPath } from '@/lib/domain/schema/field-path';
import type { AvroSchema } from './avro-schema';
import { childrenOf, isNamed, type AvroType, type Shape } from './avro-type';
import type { PlacedProblem, Problem } from './inspect-pair';
import { oncePerSchema } from './once-per-schema';
import type { WriterNames } from './writer-names';

const collisionsIn = oncePerSchema(() => new WeakMap<Shape, PlacedProblem[]>());

/** Java renames the writer's whole schema before it reads a byte, so a clash anywhere in it fails every record. */
export function aliasCollisions(writer: AvroSchema, names: WriterNames): readonly PlacedProblem[] {
  if (!names.changesAny) return [];
  const found = collisionsIn(writer).get(names.shape) ?? findCollisions(writer.root, names);
  collisionsIn(writer).set(names.shape, found);
  return found;
}

function findCollisions(root: AvroType, names: WriterNames): PlacedProblem[] {
  const found: PlacedProblem[] = [];
  const seen = new Set<AvroType>();
  const queue = [{ type: root, path: '' }];
  for (const { type, path } of queue) {
    if (seen.has(type)) continue;
    seen.add(type);
    const taken = new Map<string, string>();
    const rename = (from: string, to: string): void => {
      const rival = taken.get(to);
      taken.set(to, from);
      if (rival !== undefined) found.push({ problem: collision(type, [rival, from], to), path });
    };
    if (type.kind === 'record') {
      for (const field of type.fields) {
        const name = names.ofField(type, field);
        rename(field.name, name);
        queue.push({ type: field.type, path: childPath(path, name) });
      }
      continue;
    }
    for (const child of childrenOf(type)) {
      if (isNamed(child)) rename(child.name.fullName, names.ofType(child).fullName);
      queue.push({ type: child, path });
    }
  }
  return found;
}

function collision(owner: AvroType, [first, second]: [string, string], name: string): Problem {
  return {
    rule: 'avro/alias-collision',
    failsEveryRecord: true,
    message: (where) => `the writer has both ${first} and ${second}, and the reader's aliases merge them in ${where}`,
    ...(owner.kind === 'record'
      ? { field: name, error: `Duplicate field ${name} in record ${owner.name.fullName}` }
      : { error: `Duplicate in union:${name}` }),
  };
}
