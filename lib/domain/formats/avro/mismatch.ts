import type { Refusal } from '@/lib/domain/formats/format';
import { childPath } from '@/lib/domain/schema/field-path';

/** Why the registry fails a pair of types, as a tree. It holds no type, so remembering it keeps no schema alive. */
export interface Mismatch {
  reason: { code: string; message: string } | undefined;
  /** The reader's field that it is in. */
  field: string | undefined;
  causes: readonly Mismatch[];
  /** Set where the registry gives up on the whole check. */
  aborts: boolean;
}

const NO_CAUSES: readonly Mismatch[] = [];

export function refuse(code: string, message: string, causes = NO_CAUSES): Mismatch {
  return { reason: { code, message }, field: undefined, causes, aborts: false };
}

export function inField(field: string, cause: Mismatch): Mismatch {
  return { reason: undefined, field, causes: [cause], aborts: cause.aborts };
}

export function allOf(causes: readonly Mismatch[]): Mismatch {
  return { reason: undefined, field: undefined, causes, aborts: causes.some(({ aborts }) => aborts) };
}

/** The outermost reasons, which are the ones that the registry gives, each once, at its shortest path. */
export function refusalsOf(root: Mismatch): Refusal[] {
  const refusals: Refusal[] = [];
  const seen = new Set<Mismatch>();
  const queue = [{ mismatch: root, parent: '' }];
  for (const { mismatch, parent } of queue) {
    if (mismatch.aborts !== root.aborts || seen.has(mismatch)) continue;
    seen.add(mismatch);
    const { reason, field, causes } = mismatch;
    const path = field === undefined ? parent : childPath(parent, field);
    if (reason)
      refusals.push({ code: reason.code, path, message: at(path, reason.message) + rootCause(mismatch, path) });
    else for (const cause of causes) queue.push({ mismatch: cause, parent: path });
  }
  return refusals;
}

/** The registry doesn't say why a union's nearest branch failed, which is what a person needs to know. */
function rootCause({ causes }: Mismatch, outerPath: string): string {
  let path = outerPath;
  let message: string | undefined;
  for (let cause = causes[0]; cause; cause = cause.causes[0]) {
    if (cause.field !== undefined) path = childPath(path, cause.field);
    message = cause.reason?.message;
  }
  return message === undefined ? '' : ` (${path === outerPath ? message : at(path, message)})`;
}

function at(path: string, message: string): string {
  return path === '' ? message : `${path}: ${message}`;
}
