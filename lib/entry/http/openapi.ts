import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { packagePath } from '@/lib/adapters/package-root';
import { version } from '@/package.json';
import { operations, type Operation } from './operations';

interface ResponseSchemas {
  /** By operation; null for a download. */
  responses: Record<string, object | null>;
  schemas: Record<string, object>;
}

const text = { type: 'string' };
const failure = {
  type: 'object',
  required: ['error'],
  properties: { error: { type: 'object', required: ['code', 'message'], properties: { code: text, message: text } } },
};

const json = (schema: object) => ({ 'application/json': { schema } });

let description: object | undefined;

/** Inputs are described by their zod schemas, and answers by their TypeScript types, which the build writes out. */
export function describeApi(): object {
  if (description) return description;
  const built = readFileSync(packagePath('dist/response-schemas.json'), 'utf8');
  const { responses, schemas } = JSON.parse(built) as ResponseSchemas;
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    (paths[operation.path] ??= {})[operation.method.toLowerCase()] = describe(operation, responses[operation.key]);
  }
  return (description = {
    openapi: '3.1.0',
    info: { title: 'Readership', version },
    security: [{ token: [] }, { session: [] }],
    paths,
    components: {
      schemas: { ...schemas, Failure: failure },
      securitySchemes: {
        token: { type: 'http', scheme: 'bearer' },
        session: { type: 'apiKey', in: 'cookie', name: 'readership.session_token' },
      },
    },
  });
}

function describe({ area, method, path, useCase }: Operation, response: object | null | undefined): object {
  const { properties = {}, required = [] } = z.toJSONSchema(useCase.input, { io: 'input', unrepresentable: 'any' });
  const hasBody = method !== 'GET' && method !== 'DELETE';
  const inPath = (name: string) => path.includes(`{${name}}`);
  const inputs = Object.entries(properties);
  const body = {
    type: 'object',
    properties: Object.fromEntries(inputs.filter(([name]) => !inPath(name))),
    required: required.filter((name) => !inPath(name)),
  };
  return {
    tags: [area],
    summary: useCase.summary,
    'x-permission': useCase.permission,
    ...(useCase.permission === 'public' && { security: [] }),
    parameters: inputs
      .filter(([name]) => inPath(name) || !hasBody)
      .map(([name, schema]) => ({
        name,
        in: inPath(name) ? 'path' : 'query',
        required: inPath(name) || required.includes(name),
        schema,
      })),
    ...(hasBody && { requestBody: { content: json(body) } }),
    responses: {
      200: response ? { description: 'The answer', content: json(response) } : { description: 'A file' },
      default: { description: 'A failure', content: json({ $ref: '#/components/schemas/Failure' }) },
    },
  };
}
