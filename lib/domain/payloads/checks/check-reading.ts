import { formats } from '@/lib/domain/formats/formats';
import type { Finding } from '@/lib/domain/meaning/finding';
import { pathsOverlap } from '@/lib/domain/schema/field-path';
import { listOf, sentenceOf } from '@/lib/domain/verdict/explain/explain';
import type { CheckResult, Trial, ValueRow } from './payload-check';
import { type Crossing, resultOf } from './try-payloads';

/** Does the reader decode the writer's payloads, and get the values that were written? */
export function checkReading(
  { reader, writer, trials: tried }: Crossing,
  findings: readonly Finding[] = [],
): CheckResult {
  const [first] = tried;
  if (!first) return resultOf('skipped', `No payload of ${writer.name} can be made. ${writer.problem ?? ''}`.trim());
  const pair = { reader: reader.schema, writer: writer.schema };
  const breakages = pair.reader.format === pair.writer.format ? formats[pair.reader.format].breakages(pair) : [];
  // Decoding can't show a change of meaning, and a pass would seem to deny it.
  const isAtStake = ({ paths }: Finding, { state, path }: ValueRow) => state === 'same' && paths.includes(path);
  const atStake = findings.filter((finding) =>
    tried.some(({ rows, error }) => !error && rows.some((row) => isAtStake(finding, row))),
  );
  const result = (outcome: CheckResult['outcome'], clause: string, shown: Trial) =>
    resultOf(outcome, sentenceOf(clause).replace(/^V(?=\d)/, 'v'), {
      tried,
      shown: [shown],
      notes: [
        ...breakages.map(({ message }) => `${message.replace(/^the /, 'The ')}.`),
        ...atStake.map(({ path, title }) => `${path}: ${title}.`),
      ],
    });
  const records = reader.name === writer.name ? 'its own records' : `the records of ${writer.name}`;

  const failed = tried.filter(({ error }) => error !== undefined);
  if (failed[0])
    return result(
      'failed',
      `${reader.name} fails on ${failed.length < tried.length ? 'some of ' : ''}${records}`,
      failed[0],
    );

  // A field that has another number is unknown to the reader, which finds nothing under that name.
  const unwritten = new Set(
    tried.flatMap(({ rows }) => rows.flatMap(({ path, isUnwritten }) => (isUnwritten ? path : []))),
  );
  const isGarbled = ({ state, path }: ValueRow) =>
    (state === 'dropped' && unwritten.has(path)) ||
    ((state === 'changed' || state === 'dropped') &&
      breakages.some((breakage) => breakage.effect === 'garbles' && pathsOverlap(breakage.path, path)));
  const garbled = tried.find(({ rows }) => rows.some(isGarbled));
  if (garbled) return result('failed', `${reader.name} reads ${namesOf(garbled, isGarbled)} wrongly`, garbled);

  const isChanged = ({ state }: ValueRow) => state === 'changed';
  const changed = tried.find(({ rows }) => rows.some(isChanged));
  if (changed)
    return result('attention', `${reader.name} reads another value for ${namesOf(changed, isChanged)}`, changed);
  const isInDoubt = (row: ValueRow) => atStake.some((finding) => isAtStake(finding, row));
  const doubted = tried.find(({ rows }) => rows.some(isInDoubt));
  if (doubted)
    return result(
      'attention',
      `${reader.name} decodes ${namesOf(doubted, isInDoubt)} unchanged, and may take it to mean something else`,
      doubted,
    );
  if (breakages.length > 0) {
    return result(
      'attention',
      `${reader.name} decodes these records, but not all that ${writer.name} allows, or not as meant`,
      first,
    );
  }
  return result('passed', `${reader.name} reads ${records}`, first);
}

function namesOf({ rows }: Trial, matters: (row: ValueRow) => boolean): string {
  return listOf([...new Set(rows.filter(matters).map(({ path }) => path || 'the record'))]);
}
