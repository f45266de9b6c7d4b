import { expect, test } from 'vitest';
import { avro, fieldGist, findingsOf, gistOf, proto } from '../findings.fixture';

const documented = (doc: string) => avro({ name: 'value', type: 'long', doc });

test.each([
  ['In cents.', 'In dollars.', 'cents → dollars', '1250 meant 12.50, and will be read as 1,250.00.'],
  ['Minor units.', 'Major units.', 'minor units → major units', '1250 meant 12.50'],
  ['Price in cents.', 'Price in USD.', 'cents → USD', '1,250.00'],
  ['Cost in micros.', 'Cost in cents.', 'micros → cents', 'read as 12.50'],
  ['In dollars.', 'In euros.', 'USD → EUR', 'read as 1,250 EUR'],
  ['Timeout (s)', 'Timeout (ms)', 'seconds → milliseconds', '1250 meant 1,250,000 milliseconds'],
  ['Metres.', 'Feet.', 'metres → feet', '4,101.05 feet'],
  ['In kg', 'In lbs', 'kilograms → pounds', '2,755.78 pounds'],
  ['Size in MB.', 'Size in MiB.', 'megabytes → mebibytes', '1,192.09'],
  ['Size in MB.', 'Size in Mb.', 'megabytes → megabits', '10,000'],
  ['In km/h.', 'In mph.', 'kilometres per hour → miles per hour', '776.714'],
  ['In °C.', 'In °F.', 'celsius → fahrenheit', '25 meant 77'],
  ['In degrees.', 'In radians.', 'degrees → radians', '0.436332'],
  ['In volts.', 'In mV.', 'volts → millivolts', '1,250,000'],
  ['A percentage.', 'A fraction.', 'percent → fractions', '25 meant 25%, and will be read as 2,500%.'],
  [
    'Epoch milliseconds.',
    'Epoch microseconds.',
    'milliseconds → microseconds',
    '1767225600000 meant 1 January 2026, and will be read as 21 January 1970.',
  ],
  ['Unix time in ms.', 'Unix time in seconds.', 'milliseconds → seconds', 'after the year 9999'],
  ['In bytes.', 'In characters.', 'bytes → characters', 'read as 1,250 characters'],
  ['In kilograms.', 'In litres.', 'kilograms → litres', 'read as 1,250 litres'],
  ['In seconds.', 'In units of 10 ms.', 'seconds → units of 10 milliseconds', '125,000'],
  ['In seconds.', 'In milliseconds; divide by 1000 for seconds.', 'seconds → milliseconds', '1,250,000'],
])('%s → %s', (before, after, title, effect) => {
  const found = findingsOf(documented(before), documented(after));
  expect(found).toMatchObject([{ rule: 'meaning/unit-changed', title, effect: expect.stringContaining(effect) }]);
});

test.each([
  ['In cents.', 'In minor units.'],
  ['In dollars.', 'In USD.'],
  ['In ms.', 'In milliseconds.'],
  ['In meters.', 'In metres.'],
  ['Seconds since the epoch.', 'Seconds since 1970-01-01T00:00:00Z.'],
  ['In KB.', 'In kilobytes.'],
  ['The total.', 'The total, in cents.'],
  ['The total, in cents.', 'The total.'],
  ['In cents.', 'In cents, not dollars.'],
  ['In seconds.', 'In seconds. Checked every 5 minutes.'],
  ['Temperature in degrees.', 'Temperature in degrees Celsius.'],
  ['Delay in ms of the first try.', 'Delay in ms of the initial try.'],
  ['Time of day, in ms.', 'Time of day in milliseconds.'],
])('%s → %s is no change', (before, after) => {
  expect(gistOf(documented(before), documented(after))).toEqual([]);
});

const logical = (logicalType: string) => ({ type: { type: 'long', logicalType } });
const connect = (name: string) => ({ type: { type: 'long', 'connect.name': `io.debezium.time.${name}` } });

test.each([
  [{ name: 'total_cents' }, { name: 'total_dollars' }, 'cents → dollars'],
  [{ name: 'waitMs' }, { name: 'waitSeconds' }, 'milliseconds → seconds'],
  [{ name: 'wait_min' }, { name: 'wait_sec' }, 'minutes → seconds'],
  [{ name: 'amount_eur' }, { name: 'amount_gbp' }, 'EUR → GBP'],
  [{ name: 'wait_ms' }, { name: 'wait_ms', doc: 'In seconds.' }, 'milliseconds → seconds'],
  [{ unit: 'kPa' }, { unit: 'psi' }, 'kilopascals → pounds per square inch'],
  [{ 'x-unit': 'pallets' }, { 'x-unit': 'cartons' }, 'pallet → carton'],
  [{ doc: 'In grams.' }, { unit: 'kg' }, 'grams → kilograms'],
  [logical('timestamp-millis'), logical('timestamp-micros'), 'milliseconds → microseconds'],
  [{ doc: 'Seconds since the epoch.' }, logical('timestamp-millis'), 'seconds → milliseconds'],
  [connect('Timestamp'), connect('MicroTimestamp'), 'milliseconds → microseconds'],
])('%j → %j', (before, after, title) => {
  expect(fieldGist(before, after)).toEqual([`unit-changed: ${title}`]);
});

test.each([
  [{ name: 'wait_ms' }, { name: 'waitMillis' }],
  [{ name: 'wait' }, { name: 'wait_ms' }],
  [{ name: 'latency_min' }, { name: 'latency_min', doc: 'In milliseconds.' }],
  [{ name: 'amount_usd' }, { name: 'amount_usd', doc: 'In cents.' }],
  [{ unit: 'ms' }, { unit: 'MILLISECONDS' }],
  [{ doc: 'Milliseconds since the epoch.' }, logical('timestamp-millis')],
  [{}, logical('timestamp-millis')],
])('%j → %j is no change', (before, after) => {
  expect(fieldGist(before, after)).toEqual([]);
});

test("the contract gives the unit that the schema didn't", () => {
  const contract = { fields: { value: { unit: 'cents' } } };
  const before = documented('The total.');
  expect(gistOf(before, documented('The total, in dollars.'), { contract })).toEqual(['unit-changed: cents → dollars']);
  expect(gistOf(before, documented('The total, in minor units.'), { contract })).toEqual([]);
});

test('a Protobuf comment or option gives a unit', () => {
  expect(gistOf(proto('int64 a = 1; // grams'), proto('// ounces\nint64 a = 1;'))).toEqual([
    'unit-changed: grams → ounces',
  ]);
  expect(gistOf(proto('int64 a = 1 [(unit) = "m"];'), proto('int64 a = 1 [(unit) = "km"];'))).toEqual([
    'unit-changed: metres → kilometres',
  ]);
});
