import { tally } from '@/lib/domain/verdict/join-rulings';
import type { Ruling } from '@/lib/domain/verdict/ruling';
import type { ReasonCode } from '@/lib/domain/verdict/verdict';

/** A proposal's verdict in one clause, to follow the verdict's own word: "2 of 9 readers would break". */
export function headlineOf({ verdict, reasons, readers }: Pick<Ruling, 'verdict' | 'reasons' | 'readers'>): string {
  const has = (code: ReasonCode) => reasons.some((reason) => reason.code === code);
  const { blocking, unknown } = tally(readers);
  const all = `${readers.length} ${readers.length === 1 ? 'reader' : 'readers'}`;
  switch (verdict) {
    case 'safe':
      return 'this schema may be registered';
    case 'blocked':
      if (has('rejected')) return 'a reviewer rejected this change';
      if (blocking > 0) return `${blocking} of ${all} would break`;
      return has('deploy-first') ? 'a reader must deploy first' : 'the registry would refuse this schema';
    case 'unknown':
      return unknown > 0 ? `${unknown} of ${all} may be affected` : 'evidence that could change the answer is missing';
    case 'needs-review': {
      if (has('changes-requested')) return 'a reviewer asked for changes';
      const count = new Set(reasons.map(({ findingId }) => findingId)).size;
      return count === 1 ? 'one finding waits for sign-off' : `${count} findings wait for sign-off`;
    }
  }
}
