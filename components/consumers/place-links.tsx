import type { ReactNode } from 'react';
import { SubjectLink, TopicLink } from '@/components/ui/name-links';

interface Place {
  kind: 'topic' | 'subject';
  name: string;
  /** A pattern, a sink's destination, or what isn't there yet has no page. */
  exists: boolean;
}

export function PlaceLink({ kind, name, exists }: Place): ReactNode {
  if (!exists) return <span className="font-mono wrap-break-word">{name}</span>;
  return kind === 'topic' ? <TopicLink topic={name} /> : <SubjectLink subject={name} />;
}

export function PlaceLinks({ places }: { places: readonly Place[] }): ReactNode {
  return (
    <Few
      items={places.map((place) => (
        <PlaceLink key={`${place.kind} ${place.name}`} {...place} />
      ))}
    />
  );
}

/** A list in a table's cell. A long one unfolds. */
export function Few({ items, limit = 3 }: { items: readonly ReactNode[]; limit?: number }): ReactNode {
  if (items.length === 0) return <Nothing />;
  const shown = items.length > limit + 1 ? limit : items.length;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-0.5">
      {items.slice(0, shown)}
      {shown < items.length && (
        <details className="open:basis-full">
          <summary className="list-none text-xs text-muted hover:text-ink">{items.length - shown} more</summary>
          <div className="flex flex-wrap gap-x-3 gap-y-0.5">{items.slice(shown)}</div>
        </details>
      )}
    </div>
  );
}

export function Nothing(): ReactNode {
  return <span className="text-muted">–</span>;
}
