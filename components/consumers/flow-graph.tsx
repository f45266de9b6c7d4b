'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/ui/loaded';
import { routes } from '@/lib/client/routes';
import { useApi } from '@/lib/client/use-api';
import type { FlowNode } from '@/lib/domain/inventory/flow-graph';

// The layout library is large, and most visits never draw a graph.
const FlowDrawing = dynamic(() => import('./flow-drawing').then((module) => module.FlowDrawing));

interface Props {
  env: string;
  kind: 'service' | 'topic' | 'subject';
  name: string;
  /** A node leads to the graph around it, and only the centre leads to its own page. */
  recentres?: boolean;
}

/** The producers, topics and consumers around a service, a topic or a subject. */
export function FlowGraph({ env, kind, name, recentres }: Props): ReactNode {
  function hrefOf(node: FlowNode): string {
    if (node.kind === 'unclaimed-group') return routes.consumers(env, { tab: 'groups', search: node.name });
    if (node.kind === 'place') return routes.consumers(env, { tab: 'graph', kind: 'subject', name: node.name });
    if (recentres && !node.focus) return routes.consumers(env, { tab: 'graph', kind: node.kind, name: node.name });
    return routes[node.kind](env, node.name);
  }
  return (
    <Loaded query={useApi('GET /api/environments/{env}/graph', { env, kind, name })}>
      {(graph) => (
        <FlowDrawing graph={graph} label={`Producers, topics and consumers around ${name}`} hrefOf={hrefOf} />
      )}
    </Loaded>
  );
}
