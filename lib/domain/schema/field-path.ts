import { Failure } from '@/lib/domain/failure';

const PLAIN_SEGMENT = /^[^.`,\s]+$/;
const NEXT_SEGMENT = /(?:`((?:[^`]|``)*)`|([^.`]+))(?:\.(?!$)|$)/y;

/** Appends a field's name to a path. An odd name takes backticks, and a backtick within it is doubled. */
export function childPath(parent: string, name: string): string {
  const segment = PLAIN_SEGMENT.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
  return parent === '' ? segment : `${parent}.${segment}`;
}

export function formatPath(names: readonly string[]): string {
  return names.reduce(childPath, '');
}

export function parsePath(path: string): string[] {
  const names: string[] = [];
  NEXT_SEGMENT.lastIndex = 0;
  while (NEXT_SEGMENT.lastIndex < path.length) {
    const match = NEXT_SEGMENT.exec(path);
    if (!match) {
      throw new Failure(
        'bad-input',
        `"${path}" is not a field path. Write dotted names, and an odd name in backticks.`,
      );
    }
    names.push(match[2] ?? (match[1] ?? '').replaceAll('``', '`'));
  }
  return names;
}

/** Whether one path is the other, or lies above or beneath it. The empty path is the whole record. */
export function pathsOverlap(a: string, b: string): boolean {
  const other = parsePath(b);
  return parsePath(a).every((name, depth) => depth >= other.length || other[depth] === name);
}
