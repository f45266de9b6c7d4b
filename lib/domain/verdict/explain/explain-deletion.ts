import type { BlindSpot } from '../outlook';
import type { Route } from '../traffic';
import type { Reason } from '../verdict';
import {
  endOfRoutes,
  listOf,
  nameOf,
  positionsOf,
  reasonAbout,
  reasonOf,
  type Someone,
  waitingFor,
  whereOf,
} from './explain';
import { describeBlindSpot } from './explain-reading';

export function explainRetained(version: number, routes: readonly Route[]): Reason {
  const positions = positionsOf(routes);
  const { endsAt, sentence } = waitingFor(endOfRoutes(routes));
  return reasonOf({
    code: 'records-retained',
    verdict: 'blocked',
    writerVersion: version,
    topic: positions[0]?.topic,
    positions,
    endsAt,
    problem: `Records of v${version} are retained in ${whereOf(positions)}, and can't be decoded without it.`,
    nextStep: `Keep the version until they are gone. ${sentence}`,
  });
}

export function explainInUse(party: Someone, version: number, verb: 'reads' | 'writes' | 'replays'): Reason {
  return reasonAbout(party, {
    code: 'version-in-use',
    verdict: 'blocked',
    writerVersion: version,
    problem: `${nameOf(party)} ${verb === 'replays' ? 'replays an archive that holds' : `${verb} with`} v${version}.`,
    nextStep: `Move ${party.service} off v${version} first.`,
  });
}

export function explainHiddenRecords(version: number, spot: BlindSpot): Reason {
  const words = describeBlindSpot(spot);
  return reasonOf({ ...words, verdict: 'unknown', problem: `${words.problem} Records of v${version} may be there.` });
}

export function explainReferred(version: number, referrers: readonly string[]): Reason {
  return reasonOf({
    code: 'version-in-use',
    verdict: 'blocked',
    writerVersion: version,
    problem: `v${version} is referred to by ${listOf(referrers)}.`,
    nextStep: 'Delete those versions first.',
  });
}
