export interface Position {
  /** Counted from 1. */
  line: number;
  /** Counted from 1. */
  column: number;
}

/** A schema that doesn't parse. `reference` names the imported text that the position is in, if not the schema's own. */
export class SchemaError extends Error {
  override readonly name = 'SchemaError';
  readonly line: number;
  readonly column: number;

  constructor(
    readonly problem: string,
    { line, column }: Position = { line: 1, column: 1 },
    readonly reference?: string,
  ) {
    super(`${problem} (${reference === undefined ? '' : `${reference}, `}line ${line}, column ${column})`);
    this.line = line;
    this.column = column;
  }
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
