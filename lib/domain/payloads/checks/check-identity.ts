import type { Contract } from '@/lib/domain/contracts/contract';
import type { Alignment } from '@/lib/domain/diff/alignment';
import { describeType } from '@/lib/domain/schema/describe-type';
import { pathsOverlap } from '@/lib/domain/schema/field-path';
import { listOf } from '@/lib/domain/verdict/explain/explain';
import { dialects, rootedLike } from '../dialects';
import type { CheckResult, ValueRow } from './payload-check';
import { type Crossing, resultOf, trialShowing } from './try-payloads';

/** How a subject's records serve as keys. Where its id is part of their bytes, any new version moves them. */
export type KeyUse = 'none' | 'id-in-bytes' | 'id-in-headers';

/** Do both sides see the same event id and ordering key in one record? */
export function checkIdentity(
  crossings: readonly [Crossing, Crossing],
  alignment: Alignment,
  { eventId, orderingKey = [] }: Contract,
): CheckResult {
  const paths = [...new Set([...(eventId === undefined ? [] : [eventId]), ...orderingKey])];
  if (paths.length === 0) return resultOf('skipped', 'The contract names no event id and no ordering key.');
  const isNamed = (path: string) => paths.some((each) => pathsOverlap(each, path));
  const matters = (row: ValueRow) => isNamed(row.path) || isNamed(row.writtenPath);
  const differs = (row: ValueRow) => matters(row) && (row.isUnwritten ?? row.state !== 'same');

  const tried = crossings.flatMap(({ trials }) => trials);
  const unstable = crossings.flatMap(({ trials }) => trialShowing(trials, differs));
  const edits = alignment.fields.flatMap(({ path, paths: all, before, after, matchedBy }) => {
    if (!all.some((each) => paths.includes(each)) && !(before && paths.includes(before.name))) return [];
    if (!before || !after) return [{ isLost: true, text: `${path} is ${after ? 'new' : 'removed'}.` }];
    if (matchedBy === 'likeness') return [{ isLost: true, text: `No reader connects ${before.name} with ${path}.` }];
    const [was, is] = [describeType(before.type), describeType(after.type)];
    return was === is
      ? []
      : [{ isLost: false, text: `${path} goes from ${was} to ${is}, so a key made of it may have other bytes.` }];
  });
  const notes = edits.map(({ text }) => text);
  if (unstable.length > 0 || edits.some(({ isLost }) => isLost)) {
    return resultOf('failed', 'The two sides disagree on what identifies a record.', { tried, shown: unstable, notes });
  }
  const shown = crossings.flatMap(({ trials }) => trialShowing(trials, matters));
  if (shown.length === 0) return resultOf('skipped', `No record that decodes has ${listOf(paths)}.`, { notes });
  return resultOf(edits.length > 0 ? 'attention' : 'passed', `Both sides read the same ${listOf(paths)}.`, {
    tried,
    shown,
    notes,
  });
}

/** Partitioning and compaction go by a key's bytes, so each old key is written again with the new schema. */
export function checkKeyBytes(
  { reader, writer, trials: tried }: Crossing,
  use: KeyUse,
  isNewVersion: boolean,
): CheckResult {
  const moved = writer.payloads.findIndex(({ schema, body }) => {
    try {
      const pair = { reader: rootedLike(reader.schema, schema), writer: schema };
      return !Buffer.from(body).equals(dialects[schema.format].relay(pair, body));
    } catch {
      return true;
    }
  });
  const details = { tried, shown: tried.slice(Math.max(0, moved)).slice(0, 1) };
  const effect = 'so keys move to other partitions, and compaction no longer matches them';
  if (moved >= 0) return resultOf('failed', `The same key has other bytes under ${reader.name}, ${effect}.`, details);
  return use === 'id-in-bytes' && isNewVersion
    ? resultOf('failed', `The schema id is part of a key's bytes, ${effect}.`, details)
    : resultOf('passed', 'A key keeps its bytes.', details);
}
