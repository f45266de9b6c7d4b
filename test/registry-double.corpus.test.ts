import { expect, onTestFinished, test } from 'vitest';
import { readCorpusLines } from './corpus';
import { startRegistryDouble } from './registry-double';

interface Exchange {
  name: string;
  request: { method: string; path: string; headers: Record<string, string>; body?: unknown; text?: string };
  response: { status: number; body?: unknown };
}

/** Routes that neither a sync nor the guard's own logic uses. They change nothing, so later answers are unaffected. */
const UNUSED =
  /^\/(mode|contexts|compatibility|associations|schemas\/types)|latestOnly|\/(schema|referencedby)$|ids\/\d+\/versions/;
/** Where Karapace's answer is its own, or isn't known to be Confluent's. */
const KARAPACE_ONLY = ['unknown-subject-config-default-to-global', 'by-id-hard-deleted'];

/** Wording and the layout of a schema are each product's own, and so is leaving out a default. */
function structureOf(body: unknown): unknown {
  const defaults = (key: string, value: unknown) => value === null || (key === 'schemaType' && value === 'AVRO');
  const simplify = (key: string, value: unknown) =>
    key === 'message' || key === 'schema' ? '' : defaults(key, value) ? undefined : value;
  return JSON.parse(JSON.stringify(body, simplify));
}

test("the double answers as a real Karapace's recorded exchanges do", async () => {
  const double = await startRegistryDouble({ flavour: 'karapace' });
  onTestFinished(() => double.stop());
  const exchanges = readCorpusLines<Exchange>('registry-exchanges/karapace-6.2.jsonl').filter(
    ({ name, request }) => !UNUSED.test(request.path) && !KARAPACE_ONLY.includes(name),
  );
  expect(exchanges.length).toBeGreaterThan(65);
  for (const { name, request, response } of exchanges) {
    const body = request.body === undefined ? request.text : JSON.stringify(request.body);
    const answer = await fetch(double.url + request.path, { method: request.method, headers: request.headers, body });
    expect
      .soft([answer.status, structureOf(await answer.json())], name)
      .toEqual([response.status, structureOf(response.body)]);
  }
});
