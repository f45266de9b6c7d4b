import { expect, onTestFinished, test } from 'vitest';
import { startRegistry } from '@/scripts/rig/registry';
import { createWorld } from '@/test/world';
import { loadSubject } from './load-subject';
import { record, statusOf, subjectsOf } from './sync-schemas.fixture';

test('the real registry: inherited modes, slashes, a subject made again, and more subjects than it lists', async () => {
  // Its own, since a thousand subjects would slow every other test's sync.
  const { url, stop } = await startRegistry();
  onTestFinished(stop);
  const send = async (method: string, path: string, body?: object) => {
    const response = await fetch(url + path, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    expect(response.status, await response.text()).toBe(200);
  };
  const register = (subject: string, schema: string) =>
    send('POST', `/subjects/${encodeURIComponent(subject)}/versions`, { schema });
  await register('shop/orders', record('Order', 'a'));
  await register('shop/orders', record('Order', 'a', 'b'));
  await register('refunds-value', record('Refund', 'a'));
  await send('PUT', '/config/refunds-value', { compatibility: 'FULL' });

  const world = await createWorld({ registry: { url: `${url}/`, maxRequestsPerSecond: 0 } });
  await world.sync();
  expect(await subjectsOf(world)).toEqual({ 'shop/orders': 'BACKWARD 1 2', 'refunds-value': 'FULL 1' });

  await send('DELETE', '/subjects/shop%2Forders');
  await register('shop/orders', record('Order', 'anew'));
  await world.sync();
  expect(await subjectsOf(world)).toMatchObject({ 'shop/orders': 'BACKWARD 1 (2)' });
  expect((await loadSubject(world.db, world.env, 'shop/orders')).searchText).toContain('anew');

  for (let n = 0; n < 1003; n++) await register(`filler-${n}`, '"string"');
  await world.sync();
  expect([await world.db.subject.count(), (await statusOf(world)).error]).toEqual([1005, null]);
}, 240_000);
