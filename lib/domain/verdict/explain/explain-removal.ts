import type { Reader } from '@/lib/domain/inventory/readership';
import type { Dependence } from '../dependence';
import type { Reason } from '../verdict';
import { CLEAR, howToListUses, nameOf, reasonAbout, reasonOf, sentenceOf } from './explain';
import { explainUnknownSchema } from './explain-reading';

/** Why a reader stands in the way of a field's removal, or why it doesn't. */
export function explainDependence(
  reader: Reader,
  field: string,
  dependence: Dependence,
): { reasons: Reason[]; clear: string } {
  const { kind } = dependence;
  if (kind === 'lacks') return { reasons: [], clear: CLEAR.lacksField };
  if (kind === 'omits')
    return { reasons: [], clear: reader.schema.kind === 'none' ? CLEAR.omitsField : CLEAR.toleratesField };
  const reason =
    kind === 'unknown'
      ? explainUnknownSchema(reader, 'reads')
      : explainBlocker(reader, field, kind, 'ownPath' in dependence ? dependence.ownPath : field);
  return { reasons: [reason], clear: CLEAR.waived };
}

function explainBlocker(
  reader: Reader,
  field: string,
  why: 'needs' | 'uses' | 'assumed' | 'may-use',
  ownPath: string,
): Reason {
  const [name, service] = [nameOf(reader), reader.service];
  const it = ownPath === field ? field : `${field} (as ${ownPath})`;
  const about = { verdict: 'blocked', field } as const;
  switch (why) {
    case 'needs':
      return reasonAbout(reader, {
        ...about,
        code: 'needs-field',
        problem: `The schema of ${name} requires ${it}, with no default: without it, every record fails to decode.`,
        nextStep: `Deploy a version of ${service} whose schema drops ${ownPath}.`,
      });
    case 'uses':
      return reasonAbout(reader, {
        ...about,
        code: 'uses-field',
        problem: `${name} uses ${it}, and would silently get ${reader.schema.kind === 'none' ? 'nothing' : 'a default'} in its place.`,
        nextStep: `Move ${service} off ${ownPath}, and list its uses without it.`,
      });
    case 'assumed':
      return reasonAbout(reader, {
        ...about,
        code: 'uses-field',
        problem: `${name} has ${it} in its schema and lists no uses, so it counts as using it: it would silently get a default.`,
        nextStep: `List the uses of ${service} in its manifest, or drop ${ownPath} from its schema.`,
      });
    case 'may-use':
      return reasonAbout(reader, {
        field,
        code: 'unknown-uses',
        verdict: 'unknown',
        problem: `${name} has declared neither a schema nor the fields that it uses, so it may use ${field}.`,
        nextStep: sentenceOf(howToListUses(reader)),
      });
  }
}

export function explainUnseenReaders(field: string): Reason {
  return reasonOf({
    code: 'unseen-readers',
    verdict: 'safe',
    field,
    problem: "Readers without a group or a manifest can't be seen.",
    nextStep: `Search exports, dashboards and SQL for ${field} before you remove it.`,
  });
}
