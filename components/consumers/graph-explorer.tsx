'use client';

import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Select } from '@/components/ui/fields';
import { Toolbar } from '@/components/ui/toolbar';
import { useApi } from '@/lib/client/use-api';
import { useFilters } from '@/lib/client/use-filters';
import { graphFilters } from './consumer-filters';
import { FlowGraph } from './flow-graph';

const KINDS = ['topic', 'service', 'subject'] as const;

export function GraphExplorer({ env }: { env: string }): ReactNode {
  const { filters, setFilters } = useFilters(graphFilters);
  const services = useApi('GET /api/environments/{env}/services', { env, page: 1 }).data?.rows ?? [];
  const places = services.flatMap(({ reads, writes }) => [...reads, ...writes]).filter(({ exists }) => exists);
  const known = [...services.map(({ name }) => ({ kind: 'service', name })), ...places]
    .filter(({ kind }) => kind === filters.kind)
    .map(({ name }) => name);
  const name = filters.name ?? commonest(known);

  return (
    <>
      <form action={(form) => setFilters({ name: (form.get('name') as string).trim() })}>
        <Toolbar>
          <Select
            label="Around a"
            hideLabel
            options={KINDS.map((value) => ({ value, label: `Around a ${value}` }))}
            value={filters.kind}
            onChange={({ target }) => setFilters({ kind: KINDS.find((kind) => kind === target.value), name: null })}
          />
          <input
            key={name}
            name="name"
            aria-label={`The ${filters.kind}’s name`}
            list="graph-names"
            defaultValue={name}
            autoComplete="off"
            className="w-72 max-w-full control font-mono"
          />
          <datalist id="graph-names">
            {[...new Set(known)].map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
          <Button type="submit">Show</Button>
        </Toolbar>
      </form>
      {name === undefined ? (
        <div className="rounded-lg border">
          <EmptyState icon={Workflow} title={`Name a ${filters.kind}`}>
            The graph shows the producers, topics and consumers around it.
          </EmptyState>
        </div>
      ) : (
        <FlowGraph env={env} kind={filters.kind} name={name} recentres />
      )}
    </>
  );
}

function commonest(names: readonly string[]): string | undefined {
  const count = (name: string) => names.filter((each) => each === name).length;
  return [...new Set(names)].sort((a, b) => count(b) - count(a))[0];
}
