'use client';

import clsx from 'clsx';
import { Box, CircleHelp, Database, Rows3, type LucideIcon } from 'lucide-react';
import { useEffect, useId, useMemo, useRef, useState, type ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { formatNumber } from '@/lib/client/format';
import type { FlowGraph, FlowNode } from '@/lib/domain/inventory/flow-graph';
import { layOutFlow, NODE_HEIGHT } from './lay-out-flow';

const LOOKS: Record<FlowNode['kind'], { word: string; Icon: LucideIcon; box: string }> = {
  service: { word: 'Service', Icon: Box, box: 'rounded-md bg-raised' },
  topic: { word: 'Topic', Icon: Rows3, box: 'rounded-full bg-raised' },
  place: { word: 'Outside the log', Icon: Database, box: 'rounded-full border-dashed bg-raised' },
  'unclaimed-group': { word: 'Unclaimed group', Icon: CircleHelp, box: 'rounded-md hatched' },
};

interface Props {
  graph: FlowGraph;
  label: string;
  hrefOf: (node: FlowNode) => string;
}

export function FlowDrawing({ graph, label, hrefOf }: Props): ReactNode {
  const { width, height, nodes, edges } = useMemo(() => layOutFlow(graph), [graph]);
  const [pointed, setPointed] = useState<string>();
  const arrow = useId();
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [box, centre] = [scroller.current, nodes.find(({ focus }) => focus)];
    if (box && centre)
      box.scrollTo(centre.left + (centre.width - box.clientWidth) / 2, centre.top - box.clientHeight / 2);
  }, [nodes]);
  const targetsOf = (id: string) =>
    nodes.filter((node) => edges.some(({ from, to }) => from === id && to === node.id)).map(({ name }) => name);

  return (
    <figure className="overflow-hidden rounded-lg border">
      <div
        ref={scroller}
        role="group"
        aria-label={label}
        tabIndex={0}
        className="max-h-[70dvh] overflow-auto bg-subtle -outline-offset-2"
      >
        <div className="relative mx-auto" style={{ width, height }}>
          <svg aria-hidden width={width} height={height} className="absolute inset-0 fill-none">
            <marker
              id={arrow}
              viewBox="0 0 8 8"
              refX="7"
              refY="4"
              markerWidth="7"
              markerHeight="7"
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0,0 L8,4 L0,8 z" className="fill-muted" />
            </marker>
            {edges.map(({ from, to, indirect, path }) => (
              <path
                key={path}
                d={path}
                markerEnd={`url(#${arrow})`}
                strokeDasharray={indirect ? '4 4' : undefined}
                className={pointed === from || pointed === to ? 'stroke-accent stroke-2' : 'stroke-muted/60'}
              />
            ))}
          </svg>
          {nodes.map((node) => {
            const { word, Icon, box } = LOOKS[node.kind];
            const targets = targetsOf(node.id);
            return (
              <Link
                key={node.id}
                href={hrefOf(node)}
                title={node.name}
                aria-label={`${word} ${node.name}${targets.length > 0 ? `, flows to ${targets.join(', ')}` : ''}`}
                aria-current={node.focus || undefined}
                style={{ left: node.left, top: node.top, width: node.width, height: NODE_HEIGHT }}
                className={clsx(
                  'absolute flex items-center gap-1.5 border px-2.5 font-mono text-xs hover:border-accent',
                  box,
                  node.focus ? 'border-accent font-semibold ring-3 ring-accent-soft' : 'border-line-strong',
                )}
                onPointerEnter={() => setPointed(node.id)}
                onPointerLeave={() => setPointed(undefined)}
                onFocus={() => setPointed(node.id)}
                onBlur={() => setPointed(undefined)}
              >
                <Icon className={clsx('size-3.5', node.focus ? 'text-accent' : 'text-muted')} />
                <span className="truncate">{node.name}</span>
              </Link>
            );
          })}
        </div>
      </div>
      <figcaption className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-3 py-1.5 text-xs text-muted">
        {Object.entries(LOOKS)
          .filter(([kind]) => nodes.some((node) => node.kind === kind))
          .map(([kind, { word, Icon }]) => (
            <span key={kind} className="flex items-center gap-1.5">
              <Icon className="size-3.5" /> {word}
            </span>
          ))}
        {edges.some(({ indirect }) => indirect) && (
          <span className="flex items-center gap-1.5">
            <span className="w-5 border-t border-dashed border-current" /> Passed on, or read outside the log
          </span>
        )}
        {graph.leftOut > 0 && (
          <span className="ml-auto font-medium text-ink">At least {formatNumber(graph.leftOut)} more don’t fit</span>
        )}
      </figcaption>
    </figure>
  );
}
