export interface FlowNode {
  id: string;
  /** A `place` is outside the log: a sink's destination, or a subject with no topic. */
  kind: 'service' | 'topic' | 'place' | 'unclaimed-group';
  name: string;
  focus: boolean;
}

export interface FlowEdge {
  from: string;
  to: string;
  /** A read outside the log, or a sink passing fields on. */
  indirect: boolean;
}

/** Producers, topics and consumers. Records flow along the edges. */
export interface FlowGraph {
  nodes: FlowNode[];
  edges: FlowEdge[];
  /** How many more nodes there are than a picture can hold. */
  leftOut: number;
}

const MAX_NODES = 60;

type End = Pick<FlowNode, 'kind' | 'name'>;

/** The nodes that are added first are the ones kept. */
export class FlowGraphBuilder {
  private readonly nodes = new Map<string, FlowNode>();
  private readonly edges = new Map<string, FlowEdge>();

  get isFull(): boolean {
    return this.nodes.size >= MAX_NODES;
  }

  add({ kind, name }: End, focus = false): string {
    const id = `${kind}:${name}`;
    if (!this.nodes.has(id)) this.nodes.set(id, { id, kind, name, focus });
    return id;
  }

  link(source: End, target: End, indirect = false): void {
    const [from, to] = [this.add(source), this.add(target)];
    const key = JSON.stringify([from, to]);
    this.edges.set(key, { from, to, indirect: indirect && (this.edges.get(key)?.indirect ?? true) });
  }

  build(): FlowGraph {
    const nodes = [...this.nodes.values()].slice(0, MAX_NODES);
    const kept = new Set(nodes.map(({ id }) => id));
    const edges = [...this.edges.values()].filter(({ from, to }) => kept.has(from) && kept.has(to));
    return { nodes, edges, leftOut: this.nodes.size - nodes.length };
  }
}
