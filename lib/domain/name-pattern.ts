/** Whether the text has a wildcard, and so may stand for more than one name. */
export function isPattern(text: string): boolean {
  return /[*?]/.test(text);
}

/** Whether the whole name fits the pattern: `*` is any run of characters, `?` is any one, and the rest is literal. */
export function matchesPattern(pattern: string, name: string): boolean {
  if (!isPattern(pattern)) return pattern === name;
  // Bit i says that the pattern's first i characters other than `*` fit the name so far. Nothing is ever tried twice.
  const accepting = new Map<string, bigint>();
  let looping = 0n;
  let last = 1n;
  for (const character of pattern) {
    if (character === '*') looping |= last;
    else {
      last <<= 1n;
      accepting.set(character, (accepting.get(character) ?? 0n) | last);
    }
  }
  const anyCharacter = accepting.get('?') ?? 0n;
  let reached = 1n;
  for (const character of name) {
    reached = ((reached << 1n) & ((accepting.get(character) ?? 0n) | anyCharacter)) | (reached & looping);
    if (reached === 0n) return false;
  }
  return (reached & last) !== 0n;
}
