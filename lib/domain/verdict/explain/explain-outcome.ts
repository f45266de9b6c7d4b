import { type JoinedRuling, tally } from '../join-rulings';
import type { Reason } from '../verdict';
import { reasonOf } from './explain';

/** "2 of 9 readers block this removal". */
export function headlineOfRemoval({ verdict, readers }: JoinedRuling): string {
  const { blocking, unknown } = tally(readers);
  const all = `${readers.length} ${readers.length === 1 ? 'reader' : 'readers'}`;
  if (verdict === 'blocked') {
    const more = unknown > 0 ? `, and ${unknown} more may` : '';
    return `${blocking} of ${all} ${blocking === 1 ? 'blocks' : 'block'} this removal${more}`;
  }
  if (verdict === 'safe')
    return readers.length === 0 ? 'Nobody reads this subject' : `No reader blocks this removal (${all} checked)`;
  return unknown > 0
    ? `${unknown} of ${all} may need this field`
    : 'Evidence is missing, so a reader may still need this field';
}

export function explainUnmatched(problem: string): Reason {
  return reasonOf({ code: 'matches-nothing', verdict: 'safe', problem, nextStep: "Check the manifest's names." });
}

export function explainUnanswered(problem: string): Reason {
  const nextStep = 'This break-glass may not be recorded: run the command again once the server is back.';
  return reasonOf({ code: 'no-answer', verdict: 'unknown', problem, nextStep });
}
