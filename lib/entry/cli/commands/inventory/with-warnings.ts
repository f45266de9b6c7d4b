import { paint } from '@/lib/entry/cli/output';

export function withWarnings(lines: readonly string[], warnings: readonly string[]): string {
  return [...lines, ...warnings.map((warning) => `${paint('yellow', 'Warning:')} ${warning}`)].join('\n');
}
