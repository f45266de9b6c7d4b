import api from 'protobufjs/google/protobuf/api.json' with { type: 'json' };
import descriptor from 'protobufjs/google/protobuf/descriptor.json' with { type: 'json' };
import type_ from 'protobufjs/google/protobuf/type.json' with { type: 'json' };
import { BUILT_IN_TEXTS } from './built-in-texts';
import { parseText } from './parse-text';
import { emptyEnum, emptyFile, emptyMessage, type FileNode, type TypeNode } from './syntax';

const FILES_BY_FOLDER = {
  'google/protobuf':
    'any api cpp_features descriptor duration empty field_mask go_features java_features source_context struct timestamp type wrappers',
  'google/type':
    'calendar_period color date datetime dayofweek decimal expr fraction interval latlng localized_text money month phone_number postal_address quaternion timeofday',
  confluent: 'meta type/decimal type/variant',
};

const PATHS = new Set(
  Object.entries(FILES_BY_FOLDER).flatMap(([folder, names]) =>
    names.split(' ').map((name) => `${folder}/${name}.proto`),
  ),
);

/** Registries know these files without being given them, and seldom list them as references. */
export function isBuiltInPath(path: string): boolean {
  return PATHS.has(path);
}

let parsed: FileNode[] | undefined;

/** Their types, gathered by package. Parsed on first use. */
export function builtInFiles(): readonly FileNode[] {
  return (parsed ??= [
    ...BUILT_IN_TEXTS.map((text) => parseText(`syntax = "proto3"; ${text}`)),
    bundledFile('proto2', descriptor.nested.google.nested.protobuf),
    bundledFile('proto3', type_.nested.google.nested.protobuf),
    bundledFile('proto3', api.nested.google.nested.protobuf),
  ]);
}

/** A definition as protobufjs ships it. */
interface Bundled {
  nested?: Record<string, Bundled>;
  values?: Record<string, number>;
  fields?: Record<string, { id: number; type: string; rule?: string; protoName?: string }>;
}

function bundledFile(syntax: FileNode['syntax'], bundled: Bundled): FileNode {
  return { ...emptyFile(), syntax, package: 'google.protobuf', types: bundledTypes(bundled) };
}

function bundledTypes({ nested = {} }: Bundled): TypeNode[] {
  const plain = { comments: [], options: [] };
  return Object.entries(nested).map(([name, type]): TypeNode => {
    if (type.values) {
      const values = Object.entries(type.values).map(([symbol, number]) => ({ name: symbol, number, ...plain }));
      return { ...emptyEnum(name), values };
    }
    const fields = Object.entries(type.fields ?? {}).map(([key, field]) => ({
      name: field.protoName ?? key,
      number: field.id,
      label: (['repeated', 'required'] as const).find((label) => label === field.rule),
      typeName: field.type,
      offset: 0,
      ...plain,
    }));
    return { ...emptyMessage(name), fields, types: bundledTypes(type) };
  });
}
