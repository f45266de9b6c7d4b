import { waitingIn } from './backlogs';
import { describeType } from '@/lib/domain/schema/describe-type';
import type { Field } from '@/lib/domain/schema/model';
import { findField } from './assess-removal';
import type { Ending } from './evidence';
import { endOf } from './explain/explain';
import { type Written, writtenBy } from './history';
import { lineageOf, type Lineage } from './lineage';
import { retainedIn } from './outlook';
import type { Scene } from './scene';

/** Where a field still lives: in versions, in producers and in retained records. */
export interface FieldFacts {
  type: string;
  doc: string | undefined;
  presence: Field['presence'] | undefined;
  versions: number[];
  inLatest: boolean;
  producers: {
    service: string;
    serviceVersion: string | undefined;
    team: string | undefined;
    version: number | undefined;
    countsUntil: Date | undefined;
    /** Left out where its schema is not known. */
    writesField: boolean | undefined;
  }[];
  retained: { topic: string; version: number; count: number; goneAt: Ending }[];
  /** Every offset has been read, so there are no other such records. */
  retainedIsComplete: boolean;
}

export function describeField(path: string, scene: Scene): FieldFacts {
  const { evidence, history } = scene;
  const lineage = findField(path, evidence.subject, history);
  const holds = holderOf(path, scene);
  const field = newestIn(lineage);
  const versions = history.versions.filter(holds).map(({ version }) => version);

  return {
    type: field ? describeType(field.type) : '',
    doc: field?.doc,
    presence: field?.presence,
    versions,
    inLatest: history.latest !== undefined && holds(history.latest),
    producers: evidence.readership.writers.map(({ service, serviceVersion, team, countsUntil, schema }) => {
      const written = writtenBy(schema, history);
      const writesField = written?.schema && holds(written);
      return { service, serviceVersion, team, countsUntil, version: written?.version, writesField };
    }),
    retained: evidence.topics.flatMap(({ name, partitions }) =>
      versions.flatMap((version) => {
        const spans = partitions.flatMap((partition) => partition.spans.filter((span) => span.version === version));
        if (spans.length === 0) return [];
        const count = spans.reduce((sum, span) => sum + span.count, 0);
        return [{ topic: name, version, count, goneAt: endOf(spans.map(({ goneAt }) => goneAt)) }];
      }),
    ),
    retainedIsComplete: retainedIn(scene).blindSpots.length === 0 && waitingIn(scene.evidence).length === 0,
  };
}

/** Tells whether a schema, registered or not, has the field. */
export function holderOf(path: string, { history }: Scene): (written: Written) => boolean {
  const lineage = lineageOf([path], history);
  return ({ schema, version }) =>
    schema !== undefined && (version === undefined ? lineageOf([path], history, [schema]) : lineage).has(schema);
}

export function newestIn(lineage: Lineage): Field | undefined {
  const [[field] = []] = lineage.values();
  return field;
}
