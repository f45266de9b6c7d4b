import { Graph, layout } from '@dagrejs/dagre';
import type { FlowEdge, FlowGraph, FlowNode } from '@/lib/domain/inventory/flow-graph';

export const NODE_HEIGHT = 32;
const CHARACTER_WIDTH = 7.3;
const PADDING_AND_ICON = 46;
const MAX_NODE_WIDTH = 280;

interface Point {
  x: number;
  y: number;
}

export interface FlowLayout {
  width: number;
  height: number;
  /** In reading order, which is also the keyboard's. */
  nodes: (FlowNode & { left: number; top: number; width: number })[];
  edges: (FlowEdge & { path: string })[];
}

export function layOutFlow({ nodes, edges }: FlowGraph): FlowLayout {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 64, marginx: 24, marginy: 24 });
  const widthOf = (name: string) =>
    Math.min(MAX_NODE_WIDTH, Math.ceil(name.length * CHARACTER_WIDTH) + PADDING_AND_ICON);
  for (const { id, name } of nodes) graph.setNode(id, { width: widthOf(name), height: NODE_HEIGHT });
  for (const { from, to } of edges) graph.setEdge(from, to, {});
  layout(graph);

  // A column's nodes share its width, so that edges start and end in line.
  const columnWidths = new Map<number, number>();
  for (const { id, name } of nodes) {
    const { x } = graph.node(id) as Point;
    columnWidths.set(x, Math.max(columnWidths.get(x) ?? 0, widthOf(name)));
  }
  const boxOf = (id: string) => {
    const { x, y } = graph.node(id) as Point;
    const width = columnWidths.get(x) ?? 0;
    return { left: x - width / 2, top: y - NODE_HEIGHT / 2, width, y };
  };

  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return {
    width,
    height,
    nodes: nodes.map((node) => ({ ...node, ...boxOf(node.id) })).sort((a, b) => a.left - b.left || a.top - b.top),
    edges: edges.map((edge) => {
      const [from, to] = [boxOf(edge.from), boxOf(edge.to)];
      const bends = ((graph.edge(edge.from, edge.to) as { points?: Point[] }).points ?? []).slice(1, -1);
      const isForward = from.left < to.left;
      const start = { x: isForward ? from.left + from.width : from.left, y: from.y + (isForward ? 0 : 8) };
      const end = { x: isForward ? to.left - 2 : to.left + to.width + 2, y: to.y + (isForward ? 0 : 8) };
      return { ...edge, path: curveThrough([start, ...(bends.length > 1 ? bends : []), end]) };
    }),
  };
}

function curveThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const previous = points[index - 1];
      if (!previous) return `M${x},${y}`;
      const middle = (previous.x + x) / 2;
      return `C${middle},${previous.y} ${middle},${y} ${x - Math.sign(x - previous.x) * 6},${y} L${x},${y}`;
    })
    .join(' ');
}
