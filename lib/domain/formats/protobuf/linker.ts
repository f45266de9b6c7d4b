import { didYouMean } from '@/lib/domain/did-you-mean';
import { positionAt, SchemaError } from '@/lib/domain/schema/schema-error';
import { builtInFiles, isBuiltInPath } from './built-in-files';
import { DEFAULT_FEATURES, withFeatures, type Features } from './features';
import { findOptionText } from './flatten-options';
import { mapEntryOf } from './linked';
import type { Container, Enum, FieldType, LinkedField, LinkedFile, Message, Named } from './linked';
import { SCALARS, WIRE } from './scalars';
import { Scope } from './scope';
import { emptyMessage, type Body, type FieldNode, type FileNode, type TypeNode } from './syntax';

/** In an error, or among its suggestions. */
const LONGEST_NAME = 200;

/** Resolves the type names of one schema's files. Of two types with one name, the later counts. */
export class Linker {
  private readonly top = new Scope();
  private readonly files: LinkedFile[] = [];
  private readonly types: Named[] = [];
  /** A set visits what joins it while it is being walked, so a long chain of types needs no recursion. */
  private readonly wanted = new Set<Message>();
  private readonly linked = new Set<Message>();
  private readonly extenders: (() => void)[] = [];
  private hasBuiltIns = false;

  add(node: FileNode, reference?: string): LinkedFile {
    return this.declareFile(node, reference, false);
  }

  link(): void {
    // No field need use a built-in file for an option or a service to.
    const needsBuiltIns = ({ node }: LinkedFile): boolean =>
      node.services.length > 0 || node.imports.some(({ path }) => path.startsWith('confluent/'));
    if (this.files.some(needsBuiltIns)) this.addBuiltIns();
    while (this.wanted.size > 0 || this.extenders.length > 0) {
      for (const message of this.wanted) this.linkMessage(message);
      this.wanted.clear();
      for (const linkExtends of this.extenders.splice(0)) linkExtends();
    }
    // A map can't hold a map, so an entry that tries to is an ordinary message.
    for (const message of [...this.linked].filter(({ entry }) => entry && mapEntryOf(entry.value))) {
      message.entry = undefined;
    }
  }

  /** A built-in message, with the extensions that the files declare. */
  builtInMessage(name: string): Message {
    const message = this.findType(name, this.top);
    if (message?.kind !== 'message') throw new SchemaError(`"${name}" is not the built-in message of that name`);
    this.link();
    return message;
  }

  private declareFile(node: FileNode, reference: string | undefined, isShipped: boolean): LinkedFile {
    const segments = node.package.split('.').filter((segment) => segment !== '');
    const file: LinkedFile = {
      node,
      reference,
      isBuiltIn: isShipped || (reference !== undefined && isBuiltInPath(reference)),
      scope: segments.reduce((scope, segment) => scope.child(segment), this.top),
      features: withFeatures(DEFAULT_FEATURES[node.syntax], node.options),
      types: [],
      extends: [],
    };
    this.files.push(file);
    this.declareBody(node, file, file, '', isShipped);
    return file;
  }

  private declareBody(body: Body, container: Container, file: LinkedFile, prefix: string, isShipped: boolean): void {
    for (const node of body.types) {
      const type = newType(node, container, container.scope.child(node.name), file, prefix);
      // A schema may bring its own copy of a built-in file, which then counts.
      if (!isShipped || !type.scope.type) type.scope.type = type;
      container.types.push(type);
      this.types.push(type);
      if (type.kind === 'enum') continue;
      if (!isShipped) this.wanted.add(type);
      this.declareBody(type.node, type, file, `${type.localName}.`, isShipped);
    }
    if (body.extends.length > 0) this.extenders.push(() => this.linkExtends(body, container, file));
  }

  private addBuiltIns(): void {
    if (this.hasBuiltIns) return;
    this.hasBuiltIns = true;
    for (const node of builtInFiles()) this.declareFile(node, undefined, true);
  }

  private linkMessage(message: Message): void {
    this.linked.add(message);
    message.fields = message.node.fields.map((node) => this.linkField(node, message, message.file));
    for (const field of message.fields) message.byNumber.set(field.number, field);
    if (!message.claimsEntry) return;
    const key = message.fields.find(({ name }) => name === 'key');
    const value = message.fields.find(({ name }) => name === 'value');
    if (key?.type.kind === 'scalar' && key.type.isMapKey && value) message.entry = { key, value };
  }

  private linkExtends(body: Body, container: Container, file: LinkedFile): void {
    for (const node of body.extends) {
      const found = this.findType(node.extendee, container.scope);
      const extendee = found?.kind === 'message' ? found : undefined;
      const fields = node.fields.map((fieldNode): LinkedField => {
        const field = this.linkField(fieldNode, container, file);
        const own = container.scope.child(field.name);
        own.isExtension = true;
        const cardinality = field.cardinality === 'repeated' ? 'repeated' : 'optional';
        return { ...field, name: `[${own.name}]`, cardinality };
      });
      for (const field of fields) {
        if (extendee && !extendee.byNumber.has(field.number)) extendee.byNumber.set(field.number, field);
      }
      container.extends.push({ node, extendee, fields });
    }
  }

  private linkField(node: FieldNode, container: Container, file: LinkedFile): LinkedField {
    const features = withFeatures(container.features, node.options);
    const type =
      node.keyTypeName === undefined
        ? this.resolve(node, container.scope, file)
        : this.entryFor(node, node.keyTypeName, { ...container, features }, file);
    const isMap = isEntry(type);
    const cardinality = isMap ? 'repeated' : cardinalityOf(node, type, features);
    const packs = findOptionText(node.options, 'packed') ?? String(features.repeated_field_encoding === 'PACKED');
    const isNumeric = type.kind === 'enum' || (type.kind === 'scalar' && type.wire !== WIRE.length);
    const isDelimited = features.message_encoding === 'DELIMITED' && !isMap && !isEntry(container.scope.type);
    return {
      node,
      scope: container.scope,
      name: node.name,
      number: node.number,
      type,
      cardinality,
      isPacked: cardinality === 'repeated' && isNumeric && packs === 'true',
      isDelimited: type.kind === 'message' && (node.isGroup === true || isDelimited),
      checksUtf8: features.utf8_validation === 'VERIFY',
      // Java and C++ close even a proto3 enum where a proto2 file uses it.
      dropsUnknownNumbers: type.kind === 'enum' && (type.isClosed || file.node.syntax === 'proto2'),
    };
  }

  /** The message that protoc would generate for `map<K, V>`. No name leads to it. */
  private entryFor(map: FieldNode, keyTypeName: string, container: Container, file: LinkedFile): Message {
    const member = (name: string, number: number, typeName: string): FieldNode => {
      return { name, number, typeName, offset: map.offset, comments: [], options: [] };
    };
    const node = emptyMessage(`${map.name} entry`);
    node.fields = [member('key', 1, keyTypeName), member('value', 2, map.typeName)];
    node.options = [{ name: ['map_entry'], value: { kind: 'word', text: 'true' } }];
    const entry = newMessage(node, container, new Scope(container.scope, node.name), file, '');
    entry.scope.type = entry;
    this.linkMessage(entry);
    return entry;
  }

  private resolve({ typeName, offset }: FieldNode, scope: Scope, file: LinkedFile): FieldType {
    const type = SCALARS.get(typeName) ?? this.findType(typeName, scope);
    if (type) return type;
    const problem = `The type "${typeName.slice(0, LONGEST_NAME)}" is not defined. ${this.adviceFor(typeName)}`
      .trim()
      .replace(/\.$/, '');
    throw new SchemaError(problem, positionAt(file.node.text, offset), file.reference);
  }

  private findType(name: string, scope: Scope): Named | undefined {
    let type = scope.findType(name);
    if (!type) {
      this.addBuiltIns();
      type = scope.findType(name);
    }
    if (type?.kind === 'message' && !this.linked.has(type)) this.wanted.add(type);
    return type;
  }

  /** The registry lets a missing import pass until one of its types is used, and so it is named here. */
  private adviceFor(typeName: string): string {
    const given = new Set(this.files.map(({ reference }) => reference));
    const imported = new Set(this.files.flatMap(({ node }) => node.imports.map(({ path }) => path)));
    const missing = [...imported].filter((path) => !given.has(path) && !isBuiltInPath(path));
    if (missing.length > 0) return `Missing reference: ${missing.map((path) => `"${path}"`).join(', ')}`;
    if (typeName.length > LONGEST_NAME) return '';
    const names = this.types.flatMap(({ name, node, file }) => (file.isBuiltIn ? [name] : [name, node.name]));
    const candidates = [...names.filter((name) => name.length <= LONGEST_NAME), ...SCALARS.keys()];
    return didYouMean(typeName, candidates).trim();
  }
}

function newType(node: TypeNode, parent: Container, scope: Scope, file: LinkedFile, prefix: string): Message | Enum {
  if (node.kind === 'message') return newMessage(node, parent, scope, file, prefix);
  const isClosed = withFeatures(parent.features, node.options).enum_type === 'CLOSED';
  const numbers = new Map(node.values.map(({ name, number }) => [name, number]));
  return { kind: 'enum', name: scope.name, localName: prefix + node.name, node, file, scope, isClosed, numbers };
}

function newMessage(node: Message['node'], parent: Container, scope: Scope, file: LinkedFile, prefix: string): Message {
  return {
    kind: 'message',
    name: scope.name,
    localName: prefix + node.name,
    node,
    file,
    scope,
    features: withFeatures(parent.features, node.options),
    types: [],
    extends: [],
    fields: [],
    byNumber: new Map(),
    claimsEntry: findOptionText(node.options, 'map_entry') === 'true',
    entry: undefined,
  };
}

function isEntry(type: FieldType | undefined): boolean {
  return type?.kind === 'message' && type.claimsEntry;
}

function cardinalityOf({ label, oneof }: FieldNode, type: FieldType, features: Features): LinkedField['cardinality'] {
  if (label) return label;
  if (oneof) return 'optional';
  if (features.field_presence === 'LEGACY_REQUIRED') return 'required';
  return features.field_presence === 'IMPLICIT' && type.kind !== 'message' ? 'implicit' : 'optional';
}
