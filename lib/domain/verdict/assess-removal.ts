import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';

import { listFields } from '@/lib/domain/schema/find-fields';
import type { Assessment } from './assessment';
import { dependenceOf } from './dependence';
import { explainUnreadable } from './explain/explain-reading';
import { explainDependence, explainUnseenReaders } from './explain/explain-removal';
import { gapsOf } from './gaps';
import type { History } from './history';
import { type Lineage, lineageOf } from './lineage';
import type { Scene } from './scene';

const MAX_SUGGESTIONS = 2000;

/** Who still blocks this field's removal? */
export function assessRemoval(field: string, { evidence, history }: Scene): Assessment {
  const lineage = findField(field, evidence.subject, history);
  const { latest } = history;
  return {
    readers: evidence.readership.readers.map((reader) => ({
      reader,
      ...explainDependence(reader, field, dependenceOf(reader, lineage, history)),
    })),
    reasons: [...(latest && !latest.schema ? [explainUnreadable(latest)] : []), ...gapsOf(evidence)],
    warnings: [explainUnseenReaders(field)],
    asks: [],
  };
}

/** Throws where no version has the field. */
export function findField(field: string, subject: string, history: History): Lineage {
  const lineage = lineageOf([field], history);
  if (lineage.size > 0) return lineage;
  if (history.schemas.length === 0) throw new Failure('bad-input', `No version of ${subject} can be parsed.`);
  const paths = history.schemas.flatMap(({ model }) => listFields(model, MAX_SUGGESTIONS).map(({ path }) => path));
  throw new Failure('not-found', `No version of ${subject} has a field "${field}".${didYouMean(field, paths)}`);
}
