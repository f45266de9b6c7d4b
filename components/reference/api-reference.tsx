import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Fold } from '@/components/ui/fold';
import { PageHeader } from '@/components/ui/page-header';
import { Tag } from '@/components/ui/tag';
import { routes } from '@/lib/client/routes';
import { describeShape, type Shape } from './describe-shape';

type Content = { content?: Record<string, { schema: Shape }> };

interface Operation {
  tags: string[];
  summary: string;
  'x-permission': string;
  parameters: { name: string; in: string; required: boolean; schema: Shape }[];
  requestBody?: Content;
  responses: { 200: Content };
}

export interface ApiDescription {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Shape> };
}

export function ApiReference({ description, area }: { description: ApiDescription; area: string }): ReactNode {
  const operations = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  const areas = [...new Set(operations.flatMap(({ tags }) => tags))].sort();
  const part = (title: string, shape: Shape | undefined) =>
    shape && (
      <Fold summary={title}>
        <pre className="rounded-md border bg-subtle p-3 font-mono text-xs whitespace-pre-wrap">
          {describeShape(shape, description.components.schemas)}
        </pre>
      </Fold>
    );
  return (
    <>
      <PageHeader
        title="API reference"
        description="Send a token as “Authorization: Bearer”. A failure is { error: { code, message } }."
        action={
          <ButtonLink href="/api/openapi.json" download>
            OpenAPI
          </ButtonLink>
        }
        tabs={areas.map((label) => ({ label, href: routes.reference({ area: label }), current: label === area }))}
      />
      <Card flush>
        {operations
          .filter(({ tags }) => tags.includes(area))
          .map((operation) => (
            <article key={operation.method + operation.path} className="space-y-1 px-4 py-3">
              <div className="flex items-start justify-between gap-3">
                <h2 className="font-mono font-medium wrap-anywhere">
                  <span className="text-accent">{operation.method}</span> {operation.path}
                </h2>
                <Tag>{operation['x-permission']}</Tag>
              </div>
              <p className="text-muted">{operation.summary}</p>
              {part('Query', queryOf(operation))}
              {part('Body', operation.requestBody?.content?.['application/json']?.schema)}
              {part('Answer', operation.responses[200].content?.['application/json']?.schema)}
            </article>
          ))}
      </Card>
    </>
  );
}

function queryOf({ parameters }: Operation): Shape | undefined {
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  if (inQuery.length === 0) return undefined;
  return {
    type: 'object',
    properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
    required: inQuery.filter(({ required }) => required).map(({ name }) => name),
  };
}
