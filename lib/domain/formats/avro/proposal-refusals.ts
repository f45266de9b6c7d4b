import type { Refusal } from '@/lib/domain/formats/format';
import {
  isJsonObject,
  ownMember,
  type JsonContainer,
  type JsonText,
  type JsonValue,
} from '@/lib/domain/formats/json-text';
import { childPath } from '@/lib/domain/schema/field-path';
import { quotedNumberDefault } from './annotations';
import type { AvroSchema } from './avro-schema';
import { childrenOf, describeType, isNamed, type AvroField, type AvroType } from './avro-type';
import { enclosingDefaultRefused } from './registry-quirks';

const VALID_NAME = /^[A-Za-z_]\w*$/;
const NAME_RULE = 'must begin with a letter or _, and hold only letters, digits and _';

/** The names and defaults that a stored version gets away with, and a new one doesn't. */
export function proposalRefusals(schema: AvroSchema): Refusal[] {
  const refusals: Refusal[] = [];
  const defaults = new DefaultValidator();
  const seen = new Set<AvroType>();
  const queue = [{ type: schema.root, path: '', outer: new Array<AvroType>() }];
  const checkName = (what: string, name: string, path: string, parts = [name]): void => {
    if (parts.every((part) => VALID_NAME.test(part))) return;
    refusals.push({ code: 'INVALID_NAME', path, message: `the ${what} "${name}" ${NAME_RULE}` });
  };

  for (const { type, path, outer } of queue) {
    if (seen.has(type)) continue;
    seen.add(type);
    if (isNamed(type)) {
      const { shortName, namespace } = type.name;
      checkName('name', shortName, path);
      if (namespace !== '') checkName('parts of the namespace', namespace, path, namespace.split('.'));
    }
    if (type.kind === 'enum') for (const symbol of type.symbols) checkName('symbol', symbol, path);
    if (type.kind !== 'record') {
      for (const child of childrenOf(type)) queue.push({ type: child, path, outer });
      continue;
    }
    const enclosing = [...outer, type];
    for (const field of type.fields) {
      const fieldPath = childPath(path, field.name);
      checkName('field name', field.name, fieldPath);
      if (field.hasDefault && !defaults.isValid(field)) {
        const value = field.text.spelling(field.json, 'default');
        const message = `the default of ${fieldPath}, ${value}, is not a valid ${describeType(field.type)}`;
        refusals.push({ code: 'INVALID_DEFAULT', path: fieldPath, message });
      } else if (enclosingDefaultRefused.applies(field, enclosing)) {
        const message = `the default of ${fieldPath} is a value of a record that encloses it, which the registry can't check`;
        refusals.push({ code: 'INVALID_DEFAULT', path: fieldPath, message });
      }
      queue.push({ type: field.type, path: fieldPath, outer: enclosing });
    }
  }
  return refusals;
}

/** Java's test, which takes any string for an enum or a fixed, and any branch of a union. */
class DefaultValidator {
  private readonly fields = new Map<AvroField, boolean>();
  /** Unions of records would otherwise try one nested value exponentially often. */
  private readonly objects = new Map<JsonValue, Map<AvroType, boolean>>();

  isValid(field: AvroField): boolean {
    let isValid = this.fields.get(field);
    if (isValid === undefined) {
      this.fields.set(field, false);
      isValid = quotedNumberDefault(field) !== undefined || this.fits(field.type, field.text, field.json, 'default');
      this.fields.set(field, isValid);
    }
    return isValid;
  }

  private fits(type: AvroType, text: JsonText, parent: JsonContainer, key: string | number): boolean {
    const value = Array.isArray(parent) ? parent[Number(key)] : ownMember(parent, String(key));
    switch (type.kind) {
      case 'null':
        return value === null;
      case 'boolean':
        return typeof value === 'boolean';
      case 'int':
      case 'long':
        return typeof value === 'number' && isInteger(text.spelling(parent, key), type.kind === 'int' ? 32 : 64);
      case 'float':
      case 'double':
        return typeof value === 'number';
      case 'union':
        return type.branches.some((branch) => this.fits(branch, text, parent, key));
      case 'array':
        return Array.isArray(value) && value.every((_, index) => this.fits(type.element, text, value, index));
      case 'map':
        return isJsonObject(value) && Object.keys(value).every((name) => this.fits(type.element, text, value, name));
      case 'record': {
        if (!isJsonObject(value)) return false;
        const tried = this.objects.get(value) ?? new Map<AvroType, boolean>();
        const fits =
          tried.get(type) ??
          type.fields.every((field) =>
            Object.hasOwn(value, field.name) ? this.fits(field.type, text, value, field.name) : this.isValid(field),
          );
        this.objects.set(value, tried.set(type, fits));
        return fits;
      }
      default:
        return typeof value === 'string';
    }
  }
}

function isInteger(digits: string, bits: number): boolean {
  return /^-?\d{1,19}$/.test(digits) && BigInt.asIntN(bits, BigInt(digits)) === BigInt(digits);
}
