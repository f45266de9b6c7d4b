/** Builds a table on first use, so that a diff with nothing to judge pays nothing for it. */
export function lazy<T extends object>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}

export function wordSet(words: string): () => ReadonlySet<string> {
  return lazy(() => new Set(words.trim().split(/\s+/)));
}
