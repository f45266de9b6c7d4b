import { ArrowDownUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { upgradeInWords } from '@/lib/domain/compatibility/direction-words';
import type { SchemaDiffData } from '@/lib/domain/diff/build-schema-diff';
import { PairReasons } from './pair-reasons';

export function BothDirections({ diff }: { diff: SchemaDiffData }): ReactNode {
  const { before, after } = diff.names;
  return (
    <div className="@container overflow-clip rounded-lg border">
      <div className="grid divide-y *:p-4 @2xl:grid-cols-2 @2xl:divide-x @2xl:divide-y-0">
        <PairReasons label="Backward" names={{ reader: after, writer: before }} explanation={diff.reasons.backward} />
        <PairReasons label="Forward" names={{ reader: before, writer: after }} explanation={diff.reasons.forward} />
      </div>
      <p className="flex items-center gap-2.5 border-t bg-subtle px-4 py-2">
        <ArrowDownUp className="text-muted" /> {upgradeInWords(diff)}
      </p>
    </div>
  );
}
