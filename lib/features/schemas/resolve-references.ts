import type { Reference, VersionBody } from '@/lib/adapters/schemas/schema-source';
import { Failure } from '@/lib/domain/failure';
import type { Source } from '@/lib/domain/formats/format';
import { contextOf, qualify } from '@/lib/domain/schema/subject-context';

/** A version as its registry gives it, or as we stored it, with its references resolved already. */
export type ReferenceTarget = Pick<VersionBody, 'schema' | 'references'> | { stored: Source };

/** A reference from a subject in a context stays in that context, unless it names another. */
export function qualified(reference: Reference, from: string): Reference {
  return { ...reference, subject: qualify(reference.subject, contextOf(from)) };
}

/** A schema with all that it refers to at any depth, each at its pinned version, dependencies first. */
export function resolveReferences(
  subject: string,
  body: Pick<VersionBody, 'schema' | 'references'>,
  targetOf: (reference: Reference) => ReferenceTarget | undefined,
): Source {
  const resolved = new Map<string, string>();
  const begun = new Set<string>();

  function add(from: string, references: readonly Reference[]): void {
    for (const reference of references.map((each) => qualified(each, from))) {
      if (begun.has(reference.name)) continue;
      begun.add(reference.name);
      const target = targetOf(reference);
      if (!target) {
        const { name, subject, version } = reference;
        throw new Failure(
          'bad-input',
          `The reference "${name}" names ${subject} v${version}, which the registry lacks.`,
        );
      }
      if ('stored' in target) {
        for (const { name, schema } of target.stored.references ?? [])
          if (!resolved.has(name)) resolved.set(name, schema);
      } else add(reference.subject, target.references);
      resolved.set(reference.name, 'stored' in target ? target.stored.schema : target.schema);
    }
  }

  add(subject, body.references);
  return { schema: body.schema, references: Array.from(resolved, ([name, schema]) => ({ name, schema })) };
}
