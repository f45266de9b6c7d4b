export type FailureCode =
  | 'bad-input'
  | 'not-found'
  | 'conflict'
  | 'too-large'
  | 'rate-limited'
  | 'unauthenticated'
  | 'forbidden'
  | 'unreachable'
  | 'internal';

/** Something that the caller can put right. Its message names the cause, and is shown as it is. */
export class Failure extends Error {
  override readonly name = 'Failure';

  constructor(
    readonly code: FailureCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
