import type { Reader } from '@/lib/domain/inventory/readership';
import type { Reason } from '../verdict';
import { howToListUses, nameOf, reasonAbout, reasonOf, sentenceOf } from './explain';

/** `assumed` has the field in its schema and no `uses`. `may-use` has neither a schema nor `uses`. */
export type Dependence = 'needs' | 'uses' | 'assumed' | 'may-use';

export function explainBlocker(reader: Reader, field: string, why: Dependence, ownPath: string): Reason {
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
