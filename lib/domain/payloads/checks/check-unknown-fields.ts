import type { Contract } from '@/lib/domain/contracts/contract';
import { fieldsAt } from '@/lib/domain/schema/find-fields';
import { listOf } from '@/lib/domain/verdict/explain/explain';
import { memoize } from '@/lib/domain/verdict/memoize';
import { dialects, rootedLike } from '../dialects';
import type { CheckResult, Trial, ValueRow } from './payload-check';
import { type Crossing, resultOf, trialShowing, tryPayload } from './try-payloads';

/** Passes each side's records through a service on the other side, and looks for the fields that it doesn't know. */
export function checkUnknownFields(crossings: readonly Crossing[], contract: Contract): CheckResult {
  const relays = crossings.flatMap((crossing) => relay(crossing, contract) ?? []);
  if (relays.length === 0) {
    const tried = crossings.flatMap(({ trials }) => trials);
    if (crossings.some(({ trials }) => trials.length === 0)) return resultOf('skipped', 'One side has no payloads.');
    return tried.some(({ error }) => error)
      ? resultOf('skipped', 'A record that fails to decode is not passed on.')
      : resultOf('passed', 'Neither side writes a field that the other lacks.', { tried });
  }
  const fates = new Set(relays.map(({ fate }) => fate));
  const intended = contract.unknownFields;
  const details = {
    tried: relays.flatMap(({ trials }) => trials),
    shown: relays.flatMap(({ shown }) => shown),
    notes: relays.map(({ note }) => note),
  };
  const happens = `Unknown fields ${[...fates].join(' or ')} in a service that passes records on`;
  if (intended === undefined) return resultOf('passed', `${happens}. The contract asks for neither.`, details);
  return fates.size === 1 && fates.has(intended)
    ? resultOf('passed', `${happens}, as the contract intends.`, details)
    : resultOf('failed', `${happens}, and the contract says that they must ${intended}.`, details);
}

function relay({ reader, writer, trials: direct }: Crossing, contract: Contract) {
  const isUndeclared = memoize((path: string) => fieldsAt(reader.schema.model, path).length === 0);
  const isUnknown = ({ state, written, path }: ValueRow) =>
    state === 'dropped' || (written !== undefined && path !== '' && isUndeclared(path));
  const unknown = new Set(
    direct.flatMap(({ rows, error }) => (error ? [] : rows.filter(isUnknown).map((row) => row.writtenPath))),
  );
  if (unknown.size === 0) return undefined;

  const trials = writer.payloads.map((payload): Trial => {
    const schema = rootedLike(reader.schema, payload.schema);
    const passOn = () => {
      const body = dialects[schema.format].relay({ reader: schema, writer: payload.schema }, payload.body);
      // Avro's bytes mean nothing without the schema that wrote them. The others' say which fields they hold.
      return { schema: schema.format === 'AVRO' ? schema : payload.schema, body };
    };
    return {
      writer: writer.name,
      reader: `${writer.name}, through ${reader.name}`,
      ...tryPayload(payload, payload.schema, contract, passOn),
    };
  });
  const matters = ({ path, written }: ValueRow) => unknown.has(path) && written !== undefined;
  const survives = trials.every(
    ({ rows, error }) => error ?? rows.filter(matters).every(({ state }) => state === 'same'),
  );
  const shown = trialShowing(trials, (row) => matters(row) && (survives || row.state !== 'same'));
  const fate = survives && shown.length > 0 && reader.schema.format !== 'AVRO' ? 'survive' : 'vanish';
  const note = `A service on ${reader.name} ${fate === 'survive' ? 'keeps' : 'loses'} ${listOf([...unknown])}.`;
  return { fate, trials, shown, note };
}
