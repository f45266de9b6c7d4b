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

/** Remembers a result for as long as its argument lives. */
export function memoizeWeakly<Key extends object, Result extends object>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    const result = results.get(key) ?? compute(key);
    results.set(key, result);
    return result;
  };
}
