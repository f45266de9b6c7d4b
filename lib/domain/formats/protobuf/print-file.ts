import { commentLines, mergedRanges, statedOptions } from './annotations';
import { mapEntryOf } from './linked';
import type { Container, Enum, FieldType, LinkedField, LinkedFile, Message } from './linked';
import { bytesOf, quoted } from './literals';
import type { Scope } from './scope';
import { MAX_ENUM_NUMBER, MAX_FIELD_NUMBER } from './syntax';
import type { Commented, Declaration, OneofNode, OptionNode, OptionValue, RangesNode, ServiceNode } from './syntax';

const INDENT = '  ';

/**
 * Prints a file in one layout, whichever order and spelling a registry or a descriptor gave it: fields by number, then
 * messages, then enums, with the shortest type names and `map<K, V>` for every map.
 */
export function printFile(file: LinkedFile): string {
  return new FilePrinter(file).print();
}

class FilePrinter {
  private readonly lines: string[] = [];
  private indent = '';

  constructor(private readonly file: LinkedFile) {}

  print(): string {
    const { node } = this.file;
    this.line(node.edition ? `edition = "${node.edition}";` : `syntax = "${node.syntax}";`, node);
    this.gap();
    if (node.package) this.line(`package ${node.package};`);
    this.gap();
    for (const { path, modifier } of node.imports.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
      this.line(`import ${modifier ? `${modifier} ` : ''}${quoted(bytesOf(path))};`);
    }
    this.gap();
    this.options(node);
    this.members(this.file);
    for (const service of node.services) this.service(service);
    return `${this.lines.join('\n').trimEnd()}\n`;
  }

  private members(container: Container): void {
    for (const type of container.types) {
      if (type.kind !== 'message' || type.entry || type.node.isGroup) continue;
      this.gap();
      this.block(heading(type), type.node, () => this.messageBody(type));
    }
    for (const type of container.types) if (type.kind === 'enum') this.enum(type);
    for (const { node, extendee, fields } of container.extends) {
      this.gap();
      this.block(`extend ${extendee ? shortestName(extendee, container.scope) : node.extendee}`, node, () => {
        for (const field of fields) this.field(field);
      });
    }
  }

  private messageBody(message: Message): void {
    const { node } = message;
    this.options(node);
    this.reserved(node.reserved, MAX_FIELD_NUMBER);
    const places = new Map<OneofNode | LinkedField, LinkedField[]>();
    for (const field of message.fields.toSorted((a, b) => a.number - b.number)) {
      const place = field.node.oneof ?? field;
      const fields = places.get(place) ?? [];
      fields.push(field);
      places.set(place, fields);
    }
    for (const oneof of node.oneofs) if (!places.has(oneof)) places.set(oneof, []);
    for (const [place, fields] of places) {
      if ('node' in place) this.field(place);
      else {
        this.block(`oneof ${place.name}`, place, () => {
          this.options(place);
          for (const field of fields) this.field(field);
        });
      }
    }
    for (const each of node.extensionRanges) {
      for (const [index, range] of each.ranges.entries()) {
        const text = `extensions ${rangeText(range, MAX_FIELD_NUMBER)}${bracketed(each.options)};`;
        this.line(text, index === 0 ? each : undefined);
      }
    }
    this.members(message);
  }

  private field(field: LinkedField): void {
    const { node, type, scope } = field;
    const label = node.label ? `${node.label} ` : '';
    const rest = `= ${node.number}${bracketed(statedOptions(node))}`;
    const entry = mapEntryOf(field);
    if (entry)
      this.line(`map<${entry.key.type.name}, ${shortestName(entry.value.type, scope)}> ${node.name} ${rest};`, node);
    else if (type.kind === 'message' && node.isGroup) {
      this.block(`${label}group ${type.node.name} ${rest}`, node, () => this.messageBody(type));
    } else this.line(`${label}${shortestName(type, scope)} ${node.name} ${rest};`, node);
  }

  private enum(type: Enum): void {
    const { node } = type;
    this.gap();
    this.block(heading(type), node, () => {
      this.options(node);
      this.reserved(node.reserved, MAX_ENUM_NUMBER);
      for (const value of node.values) this.line(`${value.name} = ${value.number}${bracketed(value.options)};`, value);
    });
  }

  private reserved(nodes: readonly RangesNode[], max: number): void {
    const { numbers, names } = mergedRanges(nodes);
    const takesBare = (name: string): boolean => this.file.node.syntax === 'editions' && /^[A-Za-z_]\w*$/.test(name);
    const lists = [
      numbers.map((range) => rangeText(range, max)),
      names.map((name) => (takesBare(name) ? name : quoted(bytesOf(name)))),
    ].filter((list) => list.length > 0);
    const comments = nodes.flatMap((node) => node.comments);
    for (const [index, list] of lists.entries()) {
      this.line(`reserved ${list.join(', ')};`, index === 0 ? { comments } : undefined);
    }
  }

  private service(service: ServiceNode): void {
    this.gap();
    this.block(`service ${service.name}`, service, () => {
      this.options(service);
      for (const method of service.methods) {
        const signature = `rpc ${method.name}(${method.request}) returns (${method.response})`;
        if (method.options.length === 0) this.line(`${signature};`, method);
        else this.block(signature, method, () => this.options(method));
      }
    });
  }

  private options({ options }: Declaration): void {
    for (const option of options.map(optionSource).sort(byOptionName)) this.line(`option ${option};`);
  }

  private block(opening: string, commented: Commented, printBody: () => void): void {
    const outer = this.indent;
    this.line(`${opening} {`, commented);
    this.indent += INDENT;
    printBody();
    this.indent = outer;
    this.line('}');
  }

  private line(text: string, commented?: Commented): void {
    for (const line of commentLines(commented?.comments ?? [])) this.lines.push(`${this.indent}// ${line}`.trimEnd());
    this.lines.push(this.indent + text);
  }

  private gap(): void {
    const last = this.lines.at(-1);
    if (last && !last.endsWith('{')) this.lines.push('');
  }
}

function heading({ kind, node }: Message | Enum): string {
  return `${node.visibility ? `${node.visibility} ` : ''}${kind} ${node.name}`;
}

/** Words that would begin another statement, or name another type, at the start of a field. */
const RESERVED_WORD =
  /^(?:message|enum|option|oneof|reserved|extensions|extend|optional|required|repeated|export|local|bool|string|bytes|float|double|(?:[su]?int|s?fixed)(?:32|64))$/;

function shortestName(type: FieldType, scope: Scope): string {
  if (type.kind === 'scalar') return type.name;
  const leadsThere = (name: string): boolean => !RESERVED_WORD.test(name) && scope.findType(name) === type;
  return [type.node.name, type.localName, type.name].find(leadsThere) ?? `.${type.name}`;
}

function rangeText([from, to]: readonly [number, number], max: number): string {
  return from === to ? String(from) : `${from} to ${to === max ? 'max' : to}`;
}

function bracketed(options: readonly OptionNode[]): string {
  return options.length === 0 ? '' : ` [${options.map(optionSource).sort(byOptionName).join(', ')}]`;
}

/** The values of a repeated option keep their order. */
function byOptionName(a: string, b: string): number {
  const [first = '', second = ''] = [a, b].map((source) => source.slice(0, source.indexOf(' ')));
  return Number(first > second) - Number(first < second);
}

function optionSource({ name, value }: OptionNode): string {
  return `${name.join('.')} = ${valueSource(value)}`;
}

function valueSource(value: OptionValue): string {
  if (value.kind === 'word') return value.text;
  if (value.kind === 'string') return quoted(value.bytes);
  if (value.kind === 'list') return `[${value.items.map(valueSource).join(', ')}]`;
  const entries = value.entries.map(
    ({ name, value }) => `${name.join().replace(/^\((.*)\)$/, '[$1]')}: ${valueSource(value)}`,
  );
  return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
}
