import type { ModeRefusal } from '@/lib/domain/compatibility/check-mode';
import { type Mode, modeInWords } from '@/lib/domain/compatibility/modes';
import type { Warning } from '@/lib/domain/diff/find-warnings';
import type { Reason } from '../verdict';
import { reasonOf } from './explain';

export function explainRefusal({ version, direction, path, message }: ModeRefusal, mode: Mode): Reason {
  const about = { verdict: 'blocked', field: path || undefined } as const;
  const cause = message.replace(/\.$/, '');
  if (version === undefined) {
    return reasonOf({
      ...about,
      code: 'invalid-schema',
      problem: `The registry would refuse the proposed schema in any mode: ${cause}.`,
      nextStep: 'Correct the schema.',
    });
  }
  const pair =
    direction === 'backward'
      ? `the proposed schema cannot read v${version} data`
      : `a v${version} reader cannot read the proposed schema's data`;
  return reasonOf({
    ...about,
    code: 'mode-refuses',
    writerVersion: direction === 'backward' ? version : undefined,
    problem: `The subject's mode (${modeInWords(mode).toLowerCase()}) refuses it, since ${pair}: ${cause}.`,
    nextStep: 'Make the change in compatible steps, or publish it to a new topic.',
  });
}

export function explainNoVerdict(why: string): Reason {
  return reasonOf({
    code: 'registry-may-fail',
    verdict: 'safe',
    problem: `The registry may fail on this schema instead of answering: ${why.replace(/\.$/, '')}.`,
    nextStep: 'Try it on a registry that is not in production first.',
  });
}

export function explainWarning({ path, message, fix }: Warning): Reason {
  const parts = { problem: message, nextStep: `Add: ${fix}`, field: path || undefined };
  return reasonOf({ ...parts, code: 'schema-warning', verdict: 'safe' });
}
