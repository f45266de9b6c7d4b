/** Remembers what is worked out from an object, for as long as that object lives. */
export function remembered<Key extends object, Value extends object | string | boolean>(
  work: (key: Key) => Value,
): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) results.set(key, (result = work(key)));
    return result;
  };
}
