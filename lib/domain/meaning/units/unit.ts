/** A value in this unit is `value × size + offset` in its dimension's base unit. */
export interface Unit {
  /** `time`, `money`, `currency`, and `per time` for the denominator of a rate. */
  dimension: string;
  /** In the plural. */
  label: string;
  /** Left out where no fixed rate leads to the dimension's other units, as between currencies. */
  size?: number | undefined;
  offset?: number | undefined;
  /** Suggested, not said: "USD" alone suggests major units. */
  implied?: boolean | undefined;
}

/** Equal for synonyms, such as hectopascals and millibars. */
export function unitIdentity({ dimension, label, size, offset = 0 }: Unit): string {
  return size === undefined ? `${dimension} ${label}` : `${dimension} ${size.toPrecision(5)} ${offset.toFixed(1)}`;
}

export function perUnit(unit: Unit): Unit {
  return { dimension: `per ${unit.dimension}`, label: `per ${singular(unit.label)}`, size: unit.size && 1 / unit.size };
}

export function scaledUnit(unit: Unit, factor: number): Unit {
  if (unit.size === undefined) return unit;
  return { ...unit, implied: false, size: unit.size * factor, label: `units of ${factor} ${unit.label}`.trim() };
}

function singular(label: string): string {
  return label === 'feet' ? 'foot' : label.replace(/(?<=ch)es$|s$/, '');
}
