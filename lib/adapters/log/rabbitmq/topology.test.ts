import { expect, test } from 'vitest';
import { overlap } from './routing-keys';
import { Topology } from './topology';

test.each([
  ['a.b', 'a.b', true],
  ['a.*', 'a', false],
  ['a.#', 'a', true],
  ['*', '', false],
  ['#', '', true],
  ['a.*', '*.b', true],
  ['a.#.c', '#.b.#', true],
  ['a.#', 'b.#', false],
  ['#.a', '#.b', false],
  ['*.*', '*.*.*.#', false],
])('some key fits both %j and %j: %s', (one, other, answer) => {
  expect([overlap(one, other), overlap(other, one)]).toEqual([answer, answer]);
});

/** The exchange `in` has one queue for each binding key, and its alternate has the queue `stray`. */
function reached(type: string, bindingKeys: string[], keys: string) {
  const bind = (source, key, destination = key) => ({
    source,
    destination,
    destination_type: 'queue',
    routing_key: key,
  });
  const topology = new Topology({
    exchanges: [
      { name: 'in', type, arguments: { 'alternate-exchange': 'rest' } },
      { name: 'rest', type: 'fanout' },
    ],
    bindings: [...bindingKeys.map((key) => bind('in', key)), bind('rest', '', 'stray')],
    policies: [],
    queues: [],
  });
  return [...topology.reachOf({ exchange: 'in', routingKey: [keys] }).bound];
}

test.each([
  ['headers', ['a', 'b'], 'a', ['a', 'b', 'stray']],
  ['x-consistent-hash', ['1', '2'], 'a', ['1', '2', 'stray']],
  ['fanout', ['a'], 'b', ['a']],
  ['direct', ['a', 'b'], '#', ['a', 'b', 'stray']],
  ['direct', ['#'], 'a', ['stray']],
  ['topic', ['a.b', 'c.b'], 'a.*', ['a.b', 'stray']],
  ['topic', ['a.b', '#'], 'a.*', ['a.b', '#']],
])('a %s exchange with the bindings %j routes %j to %j', (type, bindingKeys, keys, queues) => {
  expect(reached(type, bindingKeys, keys)).toEqual(queues);
});
