/** Docs and names stay text: no markup, no link and no mention. */
export function escaped(text: string): string {
  return text
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/[\\`*_[\]<>|~&#+$!%]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replaceAll('@', '@\u200B');
}

export function inlineCode(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  const padding = fence.length > 1 ? ' ' : '';
  return `${fence}${padding}${text.replaceAll(/[\r\n]+/g, ' ')}${padding}${fence}`;
}
