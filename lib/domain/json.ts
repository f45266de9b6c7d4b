/** What a value becomes on its way through `toJson` and `JSON.parse`. */
export type Jsonified<Value> = Value extends Date | bigint
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Jsonified<Value[Key]> }
    : Value;

/** JSON in which a 64-bit number, such as an offset, is a string and so keeps its digits. */
export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, each: unknown) => (typeof each === 'bigint' ? each.toString() : each));
}
