import { expect, test } from 'vitest';
import { classifyRequest } from './classify-request';

test.each([
  ['GET /subjects/a/versions', { kind: 'read' }],
  ['POST /subjects/a', { kind: 'read' }],
  ['POST /compatibility/subjects/a/versions/latest', { kind: 'read' }],
  ['POST /associations:batchGet', { kind: 'read' }],
  ['POST /subjects/a/versions', { kind: 'register', subject: 'a' }],
  ['POST //subjects//a/versions/', { kind: 'register', subject: 'a' }],
  ['POST /%73ubjects/%61/%76ersions', { kind: 'register', subject: 'a' }],
  ['POST /subjects/shop%2Fmoney.proto/versions', { kind: 'register', subject: 'shop/money.proto' }],
  ['POST /subjects/:.:a/versions', { kind: 'register', subject: 'a' }],
  ['POST /contexts/./subjects/a/versions', { kind: 'unsupported' }],
  ['POST /contexts/:.:/subjects/a/versions', { kind: 'register', subject: 'a' }],
  ['POST /contexts/.eu/subjects/a/versions', { kind: 'register', subject: ':.eu:a' }],
  ['POST /contexts/eu/subjects/:.us:a/versions', { kind: 'register', subject: ':.us:a' }],
  ['DELETE /subjects/a', { kind: 'delete', subject: 'a' }],
  ['DELETE /subjects/a/versions/latest', { kind: 'delete', subject: 'a', version: 'latest' }],
  ['PUT /config', { kind: 'setting' }],
  ['DELETE /mode/a', { kind: 'setting', subject: 'a' }],
  ['POST /subjects/a%2Fversions', { kind: 'unsupported' }],
  ['POST /subjects/a;x=1/versions', { kind: 'unsupported' }],
  ['POST /compatibility/..%2Fsubjects/a/versions', { kind: 'unsupported' }],
  ['POST /subjects/a/versions/1/tags', { kind: 'unsupported' }],
  ['POST /associations:batchMutate', { kind: 'unsupported' }],
  ['PUT /subjects/a/versions', { kind: 'unsupported' }],
  ['DELETE /contexts/eu', { kind: 'unsupported' }],
])('%s', (request, expected) => {
  const [method, path] = request.split(' ');
  expect(classifyRequest(method!, path!)).toEqual(expected);
});
