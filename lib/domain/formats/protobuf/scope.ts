import type { Named } from './linked';

/** A package, type or extension in the tree of names that all of a schema's files share. */
export class Scope {
  type: Named | undefined;
  isExtension = false;
  readonly name: string;
  private readonly top: Scope;
  private children: Map<string, Scope> | undefined;

  constructor(
    private readonly parent?: Scope,
    segment = '',
  ) {
    this.top = parent?.top ?? this;
    this.name = parent?.name ? `${parent.name}.${segment}` : segment;
  }

  child(segment: string): Scope {
    this.children ??= new Map();
    const child = this.children.get(segment) ?? new Scope(this, segment);
    this.children.set(segment, child);
    return child;
  }

  findType(name: string): Named | undefined {
    return this.find(name, (scope) => scope.type !== undefined)?.type;
  }

  /** An extension's full name. */
  findExtension(name: string): string | undefined {
    return this.find(name, (scope) => scope.isExtension)?.name;
  }

  /** Innermost scope first, unless the name begins with a dot. */
  private find(name: string, isWanted: (scope: Scope) => boolean): Scope | undefined {
    const isAbsolute = name.startsWith('.');
    const segments = (isAbsolute ? name.slice(1) : name).split('.');
    for (let from: Scope | undefined = isAbsolute ? this.top : this; from; from = from.parent) {
      let found: Scope | undefined = from;
      for (const segment of segments) if (!(found = found.children?.get(segment))) break;
      if (found && isWanted(found)) return found;
    }
    return undefined;
  }
}
