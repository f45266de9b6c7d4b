import { writeFileSync } from 'node:fs';
import ts from 'typescript';

// Writes each operation's answer as JSON Schema, from its TypeScript type, for /api/openapi.json.

const OPERATIONS = 'lib/entry/http/operations.ts';

const { config } = ts.readConfigFile('tsconfig.json', (path) => ts.sys.readFile(path)) as { config: unknown };
const program = ts.createProgram([OPERATIONS], ts.parseJsonConfigFileContent(config, ts.sys, '.').options);
const checker = program.getTypeChecker();
const schemas: Record<string, object> = {};
const names = new Map<ts.Type, string>();

function schemaOf(type: ts.Type): object {
  if (type.isUnion()) return unionOf(type.types.filter(({ flags }) => !(flags & ts.TypeFlags.Undefined)));
  if (type.isStringLiteral() || type.isNumberLiteral()) return { const: type.value };
  if (type.flags & (ts.TypeFlags.StringLike | ts.TypeFlags.BigIntLike)) return { type: 'string' };
  if (type.flags & ts.TypeFlags.NumberLike) return { type: 'number' };
  if (type.flags & ts.TypeFlags.BooleanLike) return { type: 'boolean' };
  if (type.flags & (ts.TypeFlags.Null | ts.TypeFlags.VoidLike)) return { type: 'null' };
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return {};
  if (type.getSymbol()?.name === 'Date') return { type: 'string', format: 'date-time' };
  if (checker.isArrayLikeType(type)) {
    const items = type.getNumberIndexType();
    return { type: 'array', items: items ? schemaOf(items) : {} };
  }
  return namedSchemaOf(type) ?? objectOf(type);
}

function unionOf(members: readonly ts.Type[]): object {
  if (members.every((member) => member.isStringLiteral()))
    return { type: 'string', enum: members.map(({ value }) => value) };
  const distinct = [...new Map(members.map(schemaOf).map((schema) => [JSON.stringify(schema), schema])).values()];
  return distinct.length === 1 ? (distinct[0] ?? {}) : { anyOf: distinct };
}

/** An interface is described once and referred to, which also ends recursion. */
function namedSchemaOf(type: ts.Type): object | undefined {
  if (!type.isClassOrInterface()) return undefined;
  let name = names.get(type);
  if (name === undefined) {
    name = type.symbol.name;
    for (let count = 2; name in schemas; count++) name = `${type.symbol.name}${count}`;
    names.set(type, name);
    schemas[name] = {};
    schemas[name] = objectOf(type);
  }
  return { $ref: `#/components/schemas/${name}` };
}

function objectOf(type: ts.Type): object {
  const properties: Record<string, object> = {};
  const required: string[] = [];
  for (const property of type.getProperties()) {
    const own = checker.getTypeOfSymbol(property);
    if (own.flags & ts.TypeFlags.Undefined) continue;
    const description = ts.displayPartsToString(property.getDocumentationComment(checker));
    properties[property.name] = { ...schemaOf(own), ...(description && { description }) };
    if (!(own.isUnion() && own.types.some(({ flags }) => flags & ts.TypeFlags.Undefined))) required.push(property.name);
  }
  const values = type.getStringIndexType();
  return { type: 'object', properties, required, ...(values && { additionalProperties: schemaOf(values) }) };
}

const file = program.getSourceFile(OPERATIONS);
const answers =
  file && checker.getSymbolsInScope(file, ts.SymbolFlags.TypeAlias).find(({ name }) => name === 'Answers');
if (!answers) throw new Error(`${OPERATIONS} has no type Answers`);
const responses = Object.fromEntries(
  checker
    .getDeclaredTypeOfSymbol(answers)
    .getProperties()
    .map((operation) => {
      const type = checker.getTypeOfSymbol(operation);
      return [operation.name, type.getSymbol()?.name === 'Download' ? null : schemaOf(type)];
    }),
);
writeFileSync('dist/response-schemas.json', JSON.stringify({ responses, schemas }));
