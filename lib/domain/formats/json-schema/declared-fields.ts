import type { RawSchema } from './keywords';
import type { Outline } from './outline';
import { withIncluded, type Subschema } from './subschema';

export interface DeclaredField {
  name: string;
  isRequired: boolean;
  /** The schemas that its value must always match. */
  always: Subschema[];
  /** Those that a branch or a condition of the record gives it. */
  sometimes: Subschema[];
}

/** The properties that a record's schemas name, those of its branches and conditions included. */
export function declaredFields({ parts, decided }: Outline): DeclaredField[] {
  const fields = new Map<string, DeclaredField>();
  function fieldNamed(name: string): DeclaredField {
    const field = fields.get(name) ?? { name, isRequired: false, always: [], sometimes: [] };
    fields.set(name, field);
    return field;
  }
  const propertiesOf = (part: Subschema) => Object.entries(part.keywords.properties ?? {});

  for (const part of parts) for (const [name, raw] of propertiesOf(part)) fieldNamed(name).always.push(part.child(raw));
  for (const { keywords } of parts) for (const name of keywords.required ?? []) fieldNamed(name).isRequired = true;

  const firm = new Set(parts);
  const reached = new Set(parts);
  for (const part of reached) {
    for (const branch of withIncluded(branchesOf(part, decided.includes(part)))) reached.add(branch);
    if (firm.has(part)) continue;
    for (const [name, raw] of propertiesOf(part)) {
      const field = fieldNamed(name);
      const schema = part.child(raw);
      // A condition that only narrows a declared value is shown among the record's constraints.
      if (field.always.length === 0 || withIncluded([schema]).some(({ keywords }) => keywords.properties)) {
        field.sometimes.push(schema);
      }
    }
  }
  return [...fields.values()];
}

function branchesOf(part: Subschema, isDecided: boolean): Subschema[] {
  const { anyOf = [], oneOf, then, else: otherwise, dependentSchemas, dependencies } = part.keywords;
  const choices = isDecided ? (oneOf ? anyOf : []) : [...anyOf, ...(oneOf ?? [])];
  const conditional = [then, otherwise, ...Object.values({ ...dependentSchemas, ...dependencies })];
  return part.children([
    ...choices,
    ...conditional.filter((raw): raw is RawSchema => raw !== undefined && !Array.isArray(raw)),
  ]);
}
