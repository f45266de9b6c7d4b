import type { Reader } from '@/lib/domain/inventory/readership';
import { explainParked } from './explain/explain-backlog';
import {
  explainBlindSpot,
  explainEncounters,
  explainUnknownSchema,
  explainUnreadable,
} from './explain/explain-reading';
import { type Harm, harmKey, harmsOf, hurts } from './harms';
import { type Lens, lensOf, writtenBy } from './history';
import { type Encounter, type Outlook, outlookOf } from './outlook';
import type { Scene } from './scene';
import { type Reason, VERDICTS } from './verdict';

/** One thing wrong with one read. Two versions of a service have the same trouble where the keys are equal. */
export interface Trouble {
  key: string;
  reason: Reason;
}

/** Can this reader read all that it will meet? A trouble whose verdict is `safe` is only worth a warning. */
export function troublesOf(reader: Reader, scene: Scene, lens = lensOf(reader, scene.history)): Trouble[] {
  const { history } = scene;
  const trouble = (reason: Reason, ...key: unknown[]): Trouble => ({
    key: JSON.stringify([reader.topic, reader.group, ...key]),
    reason,
  });
  if (!lens) return [trouble(explainUnknownSchema(reader, 'reads'), 'own schema')];

  const { encounters, blindSpots, parked } = outlookOf(reader, scene);
  const unparsed = encounters
    .filter(({ written }) => !written.schema)
    .map(({ written }) => trouble(explainUnreadable(written, reader), written.version));

  // One reason names all the versions that do the same harm.
  const byHarm = new Map<string, { harm: Harm; from: [Encounter, ...Encounter[]] }>();
  for (const encounter of encounters) {
    for (const harm of harmsOf(lens, encounter.written, history)) {
      const key = `${encounter.certain} ${harmKey(harm)}`;
      const known = byHarm.get(key);
      if (known) known.from.push(encounter);
      else byHarm.set(key, { harm, from: [encounter] });
    }
  }
  const met = [...byHarm.values()].flatMap(({ harm, from }) => {
    const reason = explainEncounters(reader, harm, from);
    return from.map(({ written }) => trouble(reason, written.version, harmKey(harm)));
  });

  const hidden = unseen(reader, lens, blindSpots, scene);
  const warnings = parked.flatMap((queue) => {
    const unreadable = history.versions
      .filter((written) => queue.mayHold.includes(written.version) && harmsOf(lens, written, history).some(hurts))
      .map(({ version }) => version);
    return unreadable.length > 0 ? trouble(explainParked(reader, queue, unreadable), queue.name) : [];
  });
  return [...met, ...unparsed, ...warnings, ...hidden.map(({ reason, key }) => trouble(reason, ...key))];
}

/** What we can't see matters only where it could be a version that the reader can't read. */
function unseen(
  reader: Reader,
  lens: Lens,
  blindSpots: Outlook['blindSpots'],
  { evidence, history }: Scene,
): { reason: Reason; key: unknown[] }[] {
  const unresolved = blindSpots
    .filter(({ kind }) => kind === 'unresolved')
    .map((spot) => ({ reason: explainBlindSpot(reader, spot, []), key: [spot.kind, spot.topic] }));
  const hidden = blindSpots.filter(({ kind }) => kind !== 'unresolved');
  const unknownWriters = evidence.readership.writers.filter(({ schema }) => schema.kind === 'unknown');
  if (hidden.length === 0 && unknownWriters.length === 0) return unresolved;

  const risks = history.versions.flatMap((written) => {
    const harms = harmsOf(lens, written, history).filter(hurts);
    return !written.schema || harms.length > 0 ? [{ version: written.version, harms: harms.map(harmKey) }] : [];
  });
  const versions = risks.map(({ version }) => version);
  // One trouble for each version at risk, so that a release which can read less than the last one is stopped.
  return [
    ...unresolved,
    ...hidden.flatMap((spot) => {
      const reason = explainBlindSpot(reader, spot, versions);
      return risks.map((risk) => ({ reason, key: [spot.kind, spot.topic, risk] }));
    }),
    ...unknownWriters.flatMap((writer) => {
      const reason = explainUnknownSchema(writer, 'writes');
      return risks.map((risk) => ({ reason, key: [writer.service, risk] }));
    }),
  ];
}

/** Splits off what is there already, and no worse than it was. */
export function sortOut(
  troubles: readonly Trouble[],
  present: readonly Trouble[],
): Record<'introduced' | 'existing' | 'harmless', Reason[]> {
  const rank = ({ verdict }: Reason) => VERDICTS.indexOf(verdict);
  const worst = new Map<string, number>();
  for (const { key, reason } of present) worst.set(key, Math.min(rank(reason), worst.get(key) ?? Infinity));

  const serious = troubles.filter(({ reason }) => reason.verdict !== 'safe');
  const introduced = new Set(
    serious.filter(({ key, reason }) => rank(reason) < (worst.get(key) ?? Infinity)).map(({ reason }) => reason),
  );
  return {
    introduced: [...introduced],
    existing: [...new Set(serious.map(({ reason }) => reason))].filter((reason) => !introduced.has(reason)),
    harmless: troubles.map(({ reason }) => reason).filter(({ verdict }) => verdict === 'safe'),
  };
}

/** Whether any reader has a version that it can't read. Where none has, no movement of the log brings trouble. */
export function isAtRisk({ evidence, history }: Scene): boolean {
  const produced = evidence.readership.writers.flatMap(({ schema }) => writtenBy(schema, history) ?? []);
  return evidence.readership.readers.some((reader) => {
    const lens = lensOf(reader, history);
    return lens && [...history.versions, ...produced].some((written) => harmsOf(lens, written, history).some(hurts));
  });
}
