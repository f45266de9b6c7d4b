import { stringifyJson, type ExactJson, type ExactObject, type JsonText } from '@/lib/domain/formats/json-text';
import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import { aliasNames, declaredDefault, docOf, fieldProperties, typeProperties } from './annotations';
import {
  isCollection,
  isNamed,
  type AvroField,
  type AvroNamed,
  type AvroRecord,
  type AvroType,
  type Name,
} from './avro-type';

export interface Renaming {
  ofType(type: AvroNamed): Name;
  ofField(record: AvroRecord, field: AvroField): string;
}

interface Style {
  /**
   * `all` is for people. `registered` leaves out the doc of an unnamed type, which the registry drops. `identity` also
   * leaves out other docs, aliases and enum defaults, as Java does when it asks whether two schemas are equal.
   */
  detail: 'all' | 'registered' | 'identity';
  renaming?: Renaming | undefined;
  named(type: AvroNamed, namespace: string, depth: number): ExactJson;
}

/** Defines each of the text's own types where it is first used. Those of references stay names. */
export function printTypes(root: AvroType, text: JsonText): string {
  const printed = new Set<AvroNamed>();
  const style: Style = {
    detail: 'all',
    named(type, namespace, depth) {
      const hasRoom = type.kind !== 'record' || depth < MAX_SCHEMA_DEPTH;
      if (type.declaration.text !== text || printed.has(type) || !hasRoom) {
        return type.name.namespace === namespace ? type.name.shortName : type.name.fullName;
      }
      printed.add(type);
      return definition(type, style, namespace, depth);
    },
  };
  return `${stringifyJson(expression(root, style, '', 0), 2)}\n`;
}

/** The root, then a line for each named type that it reaches, wherever that was defined. */
export function flatText(root: AvroType, detail: 'registered' | 'identity', renaming?: Renaming): string {
  const reached = new Set<AvroNamed>();
  const style: Style = {
    detail,
    renaming,
    named(type) {
      reached.add(type);
      return (renaming?.ofType(type) ?? type.name).fullName;
    },
  };
  const lines = [expression(root, style, '', 0)];
  for (const type of reached) lines.push(definition(type, style, '', 0));
  return lines.map((line) => stringifyJson(line)).join('\n');
}

/** Equal for two definitions of one name that may stand for each other. */
export function definitionText(type: AvroNamed): string {
  return stringifyJson(definition(type, { detail: 'identity', named: ({ name }) => name.fullName }, '', 0));
}

function expression(type: AvroType, style: Style, namespace: string, depth: number): ExactJson {
  if (isNamed(type)) return style.named(type, namespace, depth);
  if (type.kind === 'union') return type.branches.map((branch) => expression(branch, style, namespace, depth));
  const doc = style.detail === 'all' ? docOf(type.declaration) : undefined;
  const properties = typeProperties(type);
  if (!isCollection(type) && doc === undefined && properties.length === 0) return type.kind;
  const element = isCollection(type) && {
    [type.kind === 'array' ? 'items' : 'values']: expression(type.element, style, namespace, depth + 1),
  };
  return { type: type.kind, doc, ...Object.fromEntries(properties), ...element };
}

function definition(type: AvroNamed, style: Style, outerNamespace: string, depth: number): ExactObject {
  const { shortName, namespace } = style.renaming?.ofType(type) ?? type.name;
  const isDetailed = style.detail !== 'identity';
  // An alias with no dot would take the type's namespace.
  const aliases = aliasNames(type).map((alias) => (namespace === '' || alias.includes('.') ? alias : `.${alias}`));
  const head = {
    type: type.declaration.json.type === 'error' ? 'error' : type.kind,
    name: shortName,
    namespace: namespace === outerNamespace ? undefined : namespace,
    doc: isDetailed ? docOf(type.declaration) : undefined,
    aliases: isDetailed && aliases.length > 0 ? aliases : undefined,
    ...Object.fromEntries(typeProperties(type)),
  };
  if (type.kind === 'fixed') return { ...head, size: type.size };
  if (type.kind === 'enum')
    return { ...head, symbols: [...type.symbols], default: isDetailed ? type.fallback : undefined };
  const fields = type.fields.map((field) => ({
    name: style.renaming?.ofField(type, field) ?? field.name,
    type: expression(field.type, style, namespace, depth + 1),
    doc: isDetailed ? docOf(field) : undefined,
    default: declaredDefault(field),
    aliases: isDetailed && field.aliases.length > 0 ? field.aliases.toSorted() : undefined,
    ...Object.fromEntries(fieldProperties(field)),
  }));
  return { ...head, fields };
}
