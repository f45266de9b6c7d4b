import { didYouMean } from '@/lib/domain/did-you-mean';
import { Failure } from '@/lib/domain/failure';
import type { Reader } from '@/lib/domain/inventory/readership';
import { listFields } from '@/lib/domain/schema/find-fields';
import type { Assessment } from './assessment';
import { CLEAR } from './explain/explain';
import { explainUnknownSchema, explainUnreadable } from './explain/explain-reading';
import { type Dependence, explainBlocker, explainUnseenReaders } from './explain/explain-removal';
import { gapsOf } from './gaps';
import { type History, lensOf } from './history';
import { type Lineage, lineageOf, linksTo } from './lineage';
import type { Scene } from './troubles';

const MAX_SUGGESTIONS = 2000;

/** Who still blocks this field's removal? */
export function assessRemoval(field: string, { evidence, history }: Scene): Assessment {
  const lineage = findField(field, evidence.subject, history);
  const { latest } = history;
  return {
    readers: evidence.readership.readers.map((reader) => ({ reader, ...stanceOf(reader, field, lineage, history) })),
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

function stanceOf(
  reader: Reader,
  field: string,
  lineage: Lineage,
  history: History,
): Omit<Assessment['readers'][number], 'reader'> {
  const lens = lensOf(reader, history);
  if (!lens) return { reasons: [explainUnknownSchema(reader, 'reads')], clear: CLEAR.waived };
  const blocks = (why: Dependence, ownPath: string) => ({
    reasons: [explainBlocker(reader, field, why, ownPath)],
    clear: CLEAR.waived,
  });

  if (lens.schema) {
    const held = linksTo(lineage, { schema: lens.schema }, history);
    if (held.length === 0) return { reasons: [], clear: CLEAR.lacksField };
    const needed = held.find((link) => link.field.presence === 'required');
    if (needed) return blocks('needs', needed.path);
  } else if (!lens.uses) return blocks('may-use', field);

  const [used] = linksTo(lineage, lens, history);
  if (used) return blocks(lens.uses ? 'uses' : 'assumed', used.path);
  return { reasons: [], clear: lens.schema ? CLEAR.toleratesField : CLEAR.omitsField };
}
