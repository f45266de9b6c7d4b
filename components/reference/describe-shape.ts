/** The parts of JSON Schema that our own description uses. */
export interface Shape {
  $ref?: string;
  type?: string;
  format?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Shape[];
  oneOf?: Shape[];
  items?: Shape;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  required?: string[];
  description?: string;
}

/** A shape in TypeScript's notation. A named one is written out where it is first met, and by its name after that. */
export function describeShape(
  shape: Shape,
  named: Record<string, Shape>,
  seen = new Set<string>(),
  indent = '',
): string {
  const describe = (inner: Shape, deeper = indent) => describeShape(inner, named, seen, deeper);
  const name = shape.$ref?.split('/').at(-1);
  if (name !== undefined) {
    if (seen.has(name)) return name;
    seen.add(name);
    return `${name} ${describe(named[name] ?? {})}`;
  }
  const choices = shape.enum ?? ('const' in shape ? [shape.const] : undefined);
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(' | ');
  const branches = shape.anyOf ?? shape.oneOf;
  if (branches) return branches.map((branch) => describe(branch)).join(' | ');
  if (shape.type === 'array') return `Array<${describe(shape.items ?? {})}>`;
  if (shape.type !== 'object') return shape.format === 'date-time' ? 'ISO time' : (shape.type ?? 'unknown');

  const inner = `${indent}  `;
  const lines = Object.entries(shape.properties ?? {}).flatMap(([key, value]) => [
    ...(value.description ? [`// ${value.description.replaceAll('\n', ' ')}`] : []),
    `${key}${shape.required?.includes(key) ? '' : '?'}: ${describe(value, inner)}`,
  ]);
  if (typeof shape.additionalProperties === 'object')
    lines.push(`[key]: ${describe(shape.additionalProperties, inner)}`);
  return lines.length === 0 ? '{}' : `{\n${lines.map((line) => inner + line).join('\n')}\n${indent}}`;
}
