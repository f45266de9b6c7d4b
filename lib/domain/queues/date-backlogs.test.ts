import { expect, test } from 'vitest';
import { dateBacklogs } from './date-backlogs';

const NOW = 1000;

/** Each queue is its last depth and date, then what is counted now. */
function dates(queues: Record<string, [[number, number] | undefined, object]>) {
  const entries = Object.entries(queues);
  const counted = entries.map(([name, [, now]]) => ({ name, countAge: 0, feeders: [], deadLetterQueues: [], ...now }));
  const before = new Map(
    entries.flatMap(([name, [old]]) => (old ? [[name, { depth: old[0], emptyAt: new Date(old[1]) }]] : [])),
  );
  return Object.fromEntries(dateBacklogs(counted, before, NOW));
}

test('only a count of 0 moves the date, and only to when it was taken', () => {
  expect(
    dates({
      drained: [[4, 10], { depth: 0 }],
      lagging: [[4, 10], { depth: 0, countAge: 30 }],
      filled: [[0, 900], { depth: 2 }],
      uncounted: [[0, 900], { depth: null }],
      found: [undefined, { depth: 1 }],
    }),
  ).toEqual({ drained: NOW, lagging: 970, filled: 900, uncounted: 900, found: -Infinity });
});

test('dead letters keep their age through every queue that they pass', () => {
  expect(
    dates({
      first: [[1, 10], { depth: 0 }],
      second: [[0, 900], { depth: 0, feeders: ['first'] }],
      third: [[0, 900], { depth: 1, feeders: ['second'] }],
    }),
  ).toEqual({ first: NOW, second: NOW, third: 10 });
});

test('a lagging 0 is not believed straight after a feeder has held something', () => {
  const retry = { depth: 0, countAge: 30, feeders: ['work'] };
  expect(dates({ work: [[1, 10], { depth: 0 }], retry: [[0, 900], retry] }).retry).toBe(10);
  expect(dates({ work: [[0, 900], { depth: 0 }], retry: [[0, 10], retry] }).retry).toBe(970);
});

test('a queue ages when its parked dead letters shrink, since they may have been moved back', () => {
  const work: [[number, number], object] = [[0, 900], { depth: 1, deadLetterQueues: ['parked'] }];
  expect(dates({ work, parked: [[5, 10], { depth: 5, feeders: ['work'] }] }).work).toBe(900);
  expect(dates({ work, parked: [[5, 10], { depth: 4, feeders: ['work'] }] }).work).toBe(10);
});
