import { MAX_SCHEMA_DEPTH } from '@/lib/domain/schema/limits';
import { textOf } from './literals';
import { parseBracketedOptions, parseOption } from './parse-option';
import { SCALARS } from './scalars';
import { Scanner } from './scanner';
import { emptyEnum, emptyFile, emptyMessage, MAX_ENUM_NUMBER, MAX_FIELD_NUMBER } from './syntax';
import type { Body, Declaration, EnumNode, ExtendNode, FieldNode, FileNode, Label, MessageNode } from './syntax';
import type { OneofNode, RangesNode, ServiceNode } from './syntax';

const MIN_ENUM_NUMBER = -MAX_ENUM_NUMBER - 1;

/**
 * protobufjs's parser can't stand in here. It refuses files that registries hold (a number used twice or reserved, over
 * 32 levels), rounds 64-bit defaults, drops a field called `__proto__`, and gives no column.
 */
export function parseText(text: string, reference?: string): FileNode {
  return new TextParser(new Scanner(text, reference), emptyFile(text)).parseFile();
}

class TextParser {
  constructor(
    private readonly scanner: Scanner,
    private readonly file: FileNode,
  ) {}

  parseFile(): FileNode {
    const { scanner, file } = this;
    if (scanner.at('syntax') || scanner.at('edition')) this.syntax();
    while (!scanner.at('')) {
      if (scanner.accept(';') || this.bodyStatement(file)) continue;
      if (scanner.accept('import')) this.import();
      else if (scanner.accept('service')) file.services.push(this.service());
      else if (file.package === '' && scanner.accept('package')) this.package();
      else throw scanner.unexpected('a message, enum, import, option or service');
    }
    return file;
  }

  private syntax(): void {
    const { scanner, file } = this;
    const keyword = scanner.next();
    scanner.expect('=');
    const { start } = scanner;
    const value = textOf(scanner.string(`the ${keyword} in quotes`));
    if (keyword === 'edition' && /^\d{4}$/.test(value)) {
      file.syntax = 'editions';
      file.edition = value;
    } else if (keyword === 'syntax' && (value === 'proto2' || value === 'proto3')) file.syntax = value;
    else
      throw scanner.error(
        `Expected ${keyword === 'syntax' ? '"proto2" or "proto3"' : 'a year, such as "2023"'}`,
        start,
      );
    scanner.close(';', file);
  }

  private package(): void {
    const { scanner, file } = this;
    const { start } = scanner;
    file.package = scanner.dottedName("the package's name");
    if (file.package.split('.').length > MAX_SCHEMA_DEPTH) {
      throw scanner.error(`The package is more than ${MAX_SCHEMA_DEPTH} levels deep`, start);
    }
    scanner.close(';', file);
  }

  private import(): void {
    const { scanner, file } = this;
    const modifier = ['public', 'weak', 'option'].includes(scanner.token) ? scanner.next() : undefined;
    file.imports.push({ path: textOf(scanner.string("a file's name in quotes")), modifier });
    scanner.close(';', file);
  }

  /** What a file and a message may both hold. */
  private bodyStatement(body: Body): boolean {
    const { scanner } = this;
    const isMarked = Number(this.file.edition) >= 2024 && (scanner.at('export') || scanner.at('local'));
    const visibility = isMarked ? scanner.next() : undefined;
    if (scanner.accept('message')) {
      const message = emptyMessage(scanner.identifier("the message's name"));
      message.visibility = visibility;
      body.types.push(this.messageBody(message));
    } else if (scanner.accept('enum')) body.types.push({ ...this.enum(), visibility });
    else if (isMarked) throw scanner.unexpected('"message" or "enum"');
    else if (scanner.accept('extend')) body.extends.push(this.extend(body));
    else return this.option(body);
    return true;
  }

  private option(owner: Declaration): boolean {
    if (!this.scanner.accept('option')) return false;
    owner.options.push(parseOption(this.scanner));
    this.scanner.close(';', owner);
    return true;
  }

  private messageBody(message: MessageNode): MessageNode {
    const { scanner } = this;
    scanner.block(message, () => {
      if (this.bodyStatement(message)) return;
      if (scanner.accept('oneof')) this.oneof(message);
      else if (scanner.accept('reserved')) message.reserved.push(this.ranges(0, MAX_FIELD_NUMBER));
      else if (scanner.accept('extensions')) message.extensionRanges.push(this.ranges(1, MAX_FIELD_NUMBER));
      else message.fields.push(this.field(message));
    });
    return message;
  }

  private oneof(message: MessageNode): void {
    const oneof: OneofNode = { name: this.scanner.identifier("the oneof's name"), comments: [], options: [] };
    message.oneofs.push(oneof);
    this.scanner.block(oneof, () => {
      if (!this.option(oneof)) message.fields.push(this.field(message, oneof));
    });
  }

  private extend(body: Body): ExtendNode {
    const extend: ExtendNode = { extendee: this.scanner.dottedName('a message'), fields: [], comments: [] };
    this.scanner.block(extend, () => extend.fields.push(this.field(body)));
    return extend;
  }

  private field(body: Body, oneof?: OneofNode): FieldNode {
    const { scanner, file } = this;
    const { start } = scanner;
    const label = this.label(oneof);
    const offset = scanner.start;
    let typeName = scanner.dottedName("a field's type");
    let keyTypeName: string | undefined;
    if (typeName === 'map' && scanner.accept('<')) {
      if (label) throw scanner.error(`A map can't be ${label}`, start);
      if (SCALARS.get(scanner.token)?.isMapKey !== true) throw scanner.unexpected('an integer type, bool or string');
      keyTypeName = scanner.next();
      scanner.expect(',');
      typeName = scanner.dottedName("the type of the map's values");
      scanner.expect('>');
    } else if (!label && !oneof && file.syntax === 'proto2') {
      throw scanner.error(
        'A proto2 field needs "optional", "required" or "repeated", or the file syntax = "proto3"',
        start,
      );
    }
    const name = scanner.identifier("the field's name");
    scanner.expect('=');
    const number = scanner.integer('a field number', 1, MAX_FIELD_NUMBER);
    const options = parseBracketedOptions(scanner);
    const field: FieldNode = { name, number, label, typeName, keyTypeName, oneof, offset, options, comments: [] };
    if (typeName !== 'group' || !scanner.at('{')) {
      scanner.close(';', field);
      return field;
    }
    const group = this.messageBody({ ...emptyMessage(name), isGroup: true });
    body.types.push(group);
    return { ...field, name: name.toLowerCase(), typeName: name, isGroup: true, comments: group.comments.splice(0) };
  }

  private label(oneof: OneofNode | undefined): Label | undefined {
    const { scanner, file } = this;
    const label = scanner.token;
    if (label !== 'optional' && label !== 'required' && label !== 'repeated') return undefined;
    if (oneof) throw scanner.error(`A member of a oneof can't be ${label}`);
    if (file.syntax === 'proto3' && label === 'required') throw scanner.error('proto3 has no required fields');
    if (file.syntax === 'editions' && label !== 'repeated') {
      throw scanner.error(`Editions have no "${label}" label: set features.field_presence`);
    }
    scanner.next();
    return label;
  }

  private enum(): EnumNode {
    const { scanner } = this;
    const node = emptyEnum(scanner.identifier("the enum's name"));
    scanner.block(node, () => {
      if (this.option(node)) return;
      if (scanner.accept('reserved')) {
        node.reserved.push(this.ranges(MIN_ENUM_NUMBER, MAX_ENUM_NUMBER));
        return;
      }
      const name = scanner.identifier("a value's name");
      scanner.expect('=');
      const number = scanner.integer('a number', MIN_ENUM_NUMBER, MAX_ENUM_NUMBER);
      const value = { name, number, options: parseBracketedOptions(scanner), comments: [] };
      scanner.close(';', value);
      node.values.push(value);
    });
    return node;
  }

  private ranges(min: number, max: number): RangesNode {
    const { scanner } = this;
    const node: RangesNode = { ranges: [], names: [], comments: [], options: [] };
    // Text printed from a descriptor may spell "max" as any number up to the largest int32.
    const bound = (from: number): number =>
      scanner.accept('max') ? max : Math.min(max, scanner.integer('a number', from, MAX_ENUM_NUMBER));
    do {
      if (scanner.atString()) node.names.push(textOf(scanner.string('a name')));
      else if (this.file.syntax === 'editions' && /^[A-Za-z_]/.test(scanner.token)) node.names.push(scanner.next());
      else {
        const from = scanner.integer('a number', min, max);
        node.ranges.push([from, scanner.accept('to') ? bound(from) : from]);
      }
    } while (scanner.accept(','));
    node.options = parseBracketedOptions(scanner);
    scanner.close(';', node);
    return node;
  }

  private service(): ServiceNode {
    const { scanner } = this;
    const service: ServiceNode = {
      name: scanner.identifier("the service's name"),
      methods: [],
      comments: [],
      options: [],
    };
    scanner.block(service, () => {
      if (this.option(service)) return;
      scanner.expect('rpc');
      const name = scanner.identifier("the method's name");
      const request = this.methodType();
      scanner.expect('returns');
      const method = { name, request, response: this.methodType(), comments: [], options: [] };
      service.methods.push(method);
      if (!scanner.at('{')) scanner.close(';', method);
      else {
        scanner.block(method, () => {
          if (!this.option(method)) throw scanner.unexpected('an option');
        });
      }
    });
    return service;
  }

  private methodType(): string {
    const { scanner } = this;
    scanner.expect('(');
    const type = (scanner.accept('stream') ? 'stream ' : '') + scanner.dottedName('a message');
    scanner.expect(')');
    return type;
  }
}
