interface Branch<Result> {
  next: Map<unknown, Branch<Result>>;
  value?: { result: Result };
}

/** Remembers results by the identity of each part of `keysOf`, for as long as the returned function lives. */
export function memoize<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
  keysOf: (...args: Args) => readonly unknown[] = (...args) => args,
): (...args: Args) => Result {
  const root: Branch<Result> = { next: new Map() };
  return (...args) => {
    let branch = root;
    for (const key of keysOf(...args)) {
      const next = branch.next.get(key) ?? { next: new Map() };
      branch.next.set(key, next);
      branch = next;
    }
    return (branch.value ??= { result: compute(...args) }).result;
  };
}
