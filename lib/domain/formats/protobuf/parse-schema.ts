import { didYouMean } from '@/lib/domain/did-you-mean';
import { checkSize } from '@/lib/domain/formats/check-size';
import type { ParseOptions, Source } from '@/lib/domain/formats/format';
import type { SchemaModel } from '@/lib/domain/schema/model';
import { SchemaError } from '@/lib/domain/schema/schema-error';
import { Linker } from './linker';
import type { Container, Message, Named, ProtobufSchema } from './linked';
import { isDescriptor, parseDescriptor } from './parse-descriptor';
import { parseText } from './parse-text';
import type { FileNode } from './syntax';
import { toModel } from './to-model';

export function parseSchema(source: Source, options: ParseOptions = {}): ProtobufSchema {
  if (source.schema.trim() === '') throw new SchemaError('The schema is empty');
  let linked = linkFiles(source);
  // A descriptor's custom options are bare numbers until the files that declare them are linked.
  if ([source, ...(source.references ?? [])].some(({ schema }) => isDescriptor(schema))) {
    linked = linkFiles(source, linked.linker);
  }
  const { file, references } = linked;
  const types = typesWithin(file);
  const messages = types.filter((type) => type.kind === 'message');
  const root = options.root === undefined ? messages[0] : chosenRoot(messages, options.root);
  let model: SchemaModel | undefined;
  return {
    format: 'PROTOBUF',
    source,
    file,
    references,
    types,
    root,
    isRootChosen: options.root !== undefined,
    get model() {
      return (model ??= toModel({ file, types, root }));
    },
  };
}

/** One text, whether `.proto` or a descriptor. */
export function parseFile(text: string, reference?: string, declarations?: Linker): FileNode {
  checkSize(text, reference);
  if (!isDescriptor(text)) return parseText(text.replace(/^\uFEFF/, ''), reference);
  const descriptorType = (declarations ?? new Linker()).builtInMessage('.google.protobuf.FileDescriptorProto');
  return parseDescriptor(text, descriptorType, reference);
}

function linkFiles(
  source: Source,
  declarations?: Linker,
): Pick<ProtobufSchema, 'file' | 'references'> & { linker: Linker } {
  const linker = new Linker();
  const node = parseFile(source.schema, undefined, declarations);
  const references = (source.references ?? []).map(({ name, schema }) =>
    linker.add(parseFile(schema, name, declarations), name),
  );
  const file = linker.add(node);
  linker.link();
  return { linker, file, references };
}

function typesWithin({ types }: Container, found: Named[] = []): Named[] {
  for (const type of types) {
    if (type.kind === 'message' && type.entry) continue;
    found.push(type);
    if (type.kind === 'message') typesWithin(type, found);
  }
  return found;
}

function chosenRoot(messages: readonly Message[], wanted: string): Message {
  const name = wanted.replace(/^\./, '');
  const root =
    messages.find((message) => message.name === name) ?? messages.find(({ localName }) => localName === name);
  if (root) return root;
  const suggestion = didYouMean(
    name,
    messages.map((message) => (name.includes('.') ? message.name : message.localName)),
  );
  throw new SchemaError(`The schema has no message "${wanted}"${suggestion && `.${suggestion}`}`);
}
