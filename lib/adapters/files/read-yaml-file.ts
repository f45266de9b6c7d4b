import { readFileSync } from 'node:fs';
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { z } from 'zod';
import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure, messageOf } from '@/lib/domain/failure';

const MAX_PROBLEMS_SHOWN = 10;
const VARIABLE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

interface Problem {
  path: readonly PropertyKey[];
  message: string;
}

/**
 * Reads a YAML file, and checks it against a schema. Each problem is given with its file, line and key. An empty file
 * is an empty mapping, and an integer too large for a number arrives as a bigint. With `expandVariables`, `${NAME}` in
 * a string value is filled from the environment, and `$${NAME}` stands for that text itself.
 */
export function readYamlFile<S extends z.ZodType>(
  path: string,
  schema: S,
  { expandVariables = false }: { expandVariables?: boolean } = {},
): z.output<S> {
  const lineCounter = new LineCounter();
  const at = (offset: number): string => `${path}, line ${Math.max(1, lineCounter.linePos(offset).line)}`;
  // Pretty errors quote the line, which may hold a secret.
  const document = parseDocument(readText(path), { lineCounter, intAsBigInt: true, merge: true, prettyErrors: false });
  const [syntaxError] = document.errors;
  if (syntaxError) {
    const isSeveral = syntaxError.code === 'MULTIPLE_DOCS';
    throw refuse([
      `${at(syntaxError.pos[0])}: ${isSeveral ? 'the file holds more than one document' : syntaxError.message}`,
    ]);
  }

  const unset: string[] = [];
  visit(document, {
    Scalar(role, node) {
      // A name such as 007 or 1.10 stays as it was written.
      if (role === 'key' && typeof node.value !== 'symbol') node.value = node.source;
      else if (typeof node.value === 'bigint' && Number.isSafeInteger(Number(node.value)))
        node.value = Number(node.value);
      else if (expandVariables && typeof node.value === 'string') {
        node.value = node.value.replace(VARIABLE, (_, escaped: string, name: string) => {
          const value = escaped ? `\${${name}}` : process.env[name];
          if (value === undefined)
            unset.push(`${at(node.range?.[0] ?? 0)}: the environment variable ${name} is not set`);
          return value ?? '';
        });
      }
    },
  });
  if (unset.length > 0) throw refuse(unset);

  const result = schema.safeParse(toValue(document, path), { error: describeIssue });
  if (result.success) return result.data;
  throw refuse(
    problemsOf(result.error.issues, []).map(({ path: keys, message }) => {
      const key = keys.length > 0 ? `${z.core.toDotPath(keys)}: ` : '';
      return `${at(offsetOf(document.contents, keys))}: ${key}${message}`;
    }),
  );
}

function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, '\n');
  } catch (error) {
    const isMissing = error instanceof Error && 'code' in error && error.code === 'ENOENT';
    throw refuse([isMissing ? `${path} does not exist.` : `${path} can't be read: ${messageOf(error)}`]);
  }
}

function toValue(document: Document, path: string): unknown {
  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw refuse([`${path}: ${messageOf(error)}`]);
  }
}

function refuse(lines: readonly string[]): Failure {
  const more = lines.length > MAX_PROBLEMS_SHOWN ? [`…and ${lines.length - MAX_PROBLEMS_SHOWN} more.`] : [];
  return new Failure('bad-input', [...lines.slice(0, MAX_PROBLEMS_SHOWN), ...more].join('\n'));
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    const known = Object.keys(issue.inst.shape);
    const [first = '', ...others] = issue.keys;
    const also = others.length > 0 ? ` Also unknown: ${others.join(', ')}.` : '';
    return `unknown key.${didYouMean(first, known) || ` The keys here are ${known.join(', ')}.`}${also}`;
  }
  if (issue.input === undefined) return 'this key is required.';
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.input === null) return 'this key has no value.';
  if (issue.expected === 'string' && typeof issue.input !== 'object') return 'expected text. Put the value in quotes.';
  return undefined;
}

/** A union's problems are those of the alternative that the writer came closest to. Unknown keys come first. */
function problemsOf(issues: readonly z.core.$ZodIssue[], parent: readonly PropertyKey[]): Problem[] {
  const isUnknownKey = (issue: z.core.$ZodIssue): number => Number(issue.code === 'unrecognized_keys');
  return issues
    .toSorted((a, b) => isUnknownKey(b) - isUnknownKey(a))
    .flatMap((issue): Problem[] => {
      const path = [...parent, ...issue.path];
      if (issue.code === 'unrecognized_keys')
        return [{ path: [...path, ...issue.keys.slice(0, 1)], message: issue.message }];
      if (issue.code === 'invalid_key') return problemsOf(issue.issues, path);
      if (issue.code !== 'invalid_union') return [{ path, message: issue.message }];
      const [closest] = issue.errors
        .filter((alternative) =>
          alternative.every((each) => each.path.length > 0 || !/^invalid_(type|value)$/.test(each.code)),
        )
        .sort((a, b) => countFaults(a) - countFaults(b));
      return closest ? problemsOf(closest, path) : [{ path, message: issue.message }];
    });
}

function countFaults(issues: readonly z.core.$ZodIssue[]): number {
  return issues.reduce((count, issue) => count + (issue.code === 'unrecognized_keys' ? 2 * issue.keys.length : 1), 0);
}

/** Where the deepest part of the path that the file has begins. */
function offsetOf(node: unknown, [step, ...rest]: readonly PropertyKey[], reached = 0): number {
  if (isSeq(node) && typeof step === 'number') {
    const item = node.items[step];
    if (isNode(item)) return offsetOf(item, rest, item.range?.[0] ?? reached);
  } else if (isMap(node)) {
    const pair = node.items.find(({ key }) => isScalar(key) && key.value === step);
    if (isNode(pair?.key)) return offsetOf(pair.value, rest, pair.key.range?.[0] ?? reached);
  }
  return reached;
}
