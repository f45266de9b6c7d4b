import { describe, expect, test } from 'vitest';
import { avro, deployReader, gist, optional, reader, required, signOff, topic, world } from './world.fixture';

const id = required('id');
const v1 = avro(id);

describe('a change of meaning on the way', () => {
  const amount = (doc) => optional('amount', 'long', doc && { doc });
  const [cents, dollars] = [avro(id, amount('In cents')), avro(id, amount('In dollars'))];
  const given = { topics: [topic([[1, 2]], { billing: [1] })] };

  test.each([
    { whose: 'registered schema', schema: dollars },
    { whose: 'older registered schema', schema: cents },
    { whose: 'own schema', schema: avro(amount('In dollars')) },
    { whose: 'own older schema', schema: avro(amount('In cents')) },
    { whose: 'own schema without docs', schema: avro(amount()) },
    { whose: 'lack of a schema' },
  ])("needs its team's sign-off of the history's own finding, on a replay with its $whose", ({ schema }) => {
    const replay = reader(schema, { uses: ['amount'], replays: true });
    const ruling = deployReader(replay, world([cents, dollars], given));
    expect(gist(ruling)).toBe('needs-review: unsigned-finding');
    expect(ruling.asks).toMatchObject([{ teams: ['payments'], finding: { title: 'cents → dollars' } }]);
    const signedBy = (team) =>
      deployReader(replay, world([cents, dollars], { ...given, signOffs: [signOff(team, ruling)] })).verdict;
    expect([signedBy('shop'), signedBy('payments')]).toEqual(['needs-review', 'safe']);
  });

  test('needs none from a reader that is past it, or does not use the field', () => {
    expect(gist(deployReader(reader(dollars), world([cents, dollars], given)))).toBe('safe');
    expect(gist(deployReader(reader(dollars, { uses: ['id'], replays: true }), world([cents, dollars], given)))).toBe(
      'safe',
    );
  });

  test('is only a warning where the running version meets it too', () => {
    const ruling = deployReader(
      reader(cents, { serviceVersion: '2' }),
      world([cents, dollars], { readers: [reader(cents)] }),
    );
    expect([gist(ruling), ruling.asks, ruling.warnings.length]).toEqual(['safe', [], 1]);
  });

  test('may be deployed by the person who signed it', () => {
    const ruling = deployReader(reader(cents), world([cents, dollars]));
    const authors = new Map([[ruling.asks[0].finding.id, ['shop@example.com']]]);
    const signOffs = [signOff('payments', ruling, { signer: 'author@example.com' })];
    expect(gist(deployReader(reader(cents), world([cents, dollars], { signOffs, authors })))).toBe('safe');
  });

  test('is not a field that old records predate, however like a removed one it looks', () => {
    const [old, both, last] = [
      avro(id, optional('total_cents')),
      avro(id, optional('total_cents'), optional('sum_cents')),
      avro(id, optional('sum_cents')),
    ];
    const replay = (schema, ...versions) =>
      gist(deployReader(reader(schema), world(versions, { topics: [topic([versions.map((_, n) => n + 1)])] })));
    expect([replay(last, old, both, last), replay(last, old, both)]).toEqual(['safe', 'safe']);
    expect(replay(last, old, last)).toBe('needs-review: unsigned-finding');
  });

  test('includes a new symbol only for a reader that would turn it into its default', () => {
    const status = (...symbols) => avro(required('status', { type: 'enum', name: 'Status', symbols, default: 'OPEN' }));
    const versions = [status('OPEN'), status('OPEN', 'HELD')];
    const verdicts = versions.map(
      (schema) => deployReader(reader(schema), world(versions, { topics: [topic([[1, 2]])] })).verdict,
    );
    expect(verdicts).toEqual(['needs-review', 'safe']);
  });

  test('includes a default that invents a fact, and not new personal data', () => {
    const meets = (field) =>
      gist(deployReader(reader(avro(id, field)), world([v1, avro(id, field)], { topics: [topic([[1, 2]])] })));
    expect(meets(required('currency', 'string', { default: 'USD' }))).toBe('needs-review: unsigned-finding');
    expect(meets(optional('email', 'string'))).toBe('safe');
  });
});
