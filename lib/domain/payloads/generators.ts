import { camelCase, constantCase, pascalCase, snakeCase } from 'change-case';
import type { FormatName } from '@/lib/domain/formats/format';
import { shortName } from '@/lib/domain/schema/describe-type';
import type { Field } from '@/lib/domain/schema/model';
import type { Language } from './altered-name';

export type Names = Record<Language, string>;

/** How each language's usual generator names things. `scope` is a type's name, after those that it is nested in. */
interface Generators {
  type(fullName: string, scope: readonly string[]): Names;
  getter(field: Field): Names;
  constant(symbol: string, scope: readonly string[]): Names;
}

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
/** Unlike `pascalCase`, it leaves the other letters as they are: `order_ID` gives `OrderID`. */
const joined = (name: string, boundary = /_/) => name.split(boundary).map(capital).join('');
const pascal = (name: string) => pascalCase(name, { mergeAmbiguousCharacters: true });

export const GENERATORS: Record<FormatName, Generators> = {
  // Avro's own compiler, and gogen-avro. Python and TypeScript keep the schema's names.
  AVRO: {
    type(fullName) {
      const name = shortName(fullName);
      return { java: fullName, go: capital(name), python: name, typescript: name };
    },
    getter: ({ name }) => ({ java: `get${joined(name)}()`, go: capital(name), python: name, typescript: name }),
    constant: (symbol, [type = '']) => ({
      java: symbol,
      go: capital(type) + capital(symbol),
      python: symbol,
      typescript: `'${symbol}'`,
    }),
  },
  // protoc, protoc-gen-go and Protobuf-ES.
  PROTOBUF: {
    type: (fullName, scope) => ({
      java: fullName,
      go: scope.map((name) => joined(name)).join('_'),
      python: scope.join('.'),
      typescript: scope.join('_'),
    }),
    getter({ name, type }) {
      const suffix = type.kind === 'array' ? 'List' : type.kind === 'map' ? 'Map' : '';
      const words = joined(name, /_|(?<=\d)/);
      const go = joined(name, /_(?=[a-z])|(?<=\d)/);
      return {
        java: `get${words}${suffix}()`,
        go: `Get${go}()`,
        python: name,
        typescript: name.charAt(0) + joined(name).slice(1),
      };
    },
    constant(symbol, scope) {
      const holder = scope.length > 1 ? scope.slice(0, -1) : scope;
      const typescript = symbol.replace(new RegExp(`^${constantCase(scope.at(-1) ?? '')}_(?=\\D)`), '');
      return {
        java: symbol,
        go: [...holder.map((name) => joined(name)), symbol].join('_'),
        python: symbol,
        typescript,
      };
    },
  },
  // jsonschema2pojo, go-jsonschema, datamodel-code-generator and json-schema-to-typescript.
  JSON: {
    type(fullName) {
      const name = pascal(shortName(fullName));
      return { java: name, go: name, python: name, typescript: name };
    },
    getter: ({ name }) => ({
      java: `get${capital(camelCase(name, { mergeAmbiguousCharacters: true }))}()`,
      go: pascal(name),
      python: snakeCase(name),
      typescript: name,
    }),
    constant: (symbol, [type = '']) => ({
      java: constantCase(symbol),
      go: pascal(type) + pascal(symbol),
      python: symbol.replaceAll(/\W/g, '_'),
      typescript: `'${symbol}'`,
    }),
  },
};
