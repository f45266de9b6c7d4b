'use client';

import clsx from 'clsx';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { ServiceLink } from '@/components/ui/name-links';
import type { MigrationStep } from '@/lib/domain/verdict/migration';

const MAX_NAMED = 8;

export function MigrationPlan({ env, steps }: { env: string; steps: readonly MigrationStep[] }): ReactNode {
  const next = steps.findIndex(({ done }) => !done);
  return (
    <ol aria-label="Migration plan" className="divide-y rounded-lg border">
      {steps.map(({ title, detail, done, waitsFor }, index) => (
        <li key={title} aria-current={index === next ? 'step' : undefined} className="flex gap-3 px-3 py-2">
          {done ? (
            <CircleCheck className="size-5 shrink-0 text-safe" />
          ) : (
            <span
              className={clsx(
                'flex size-5 shrink-0 items-center justify-center rounded-full border text-xs font-medium',
                index === next ? 'border-accent bg-accent-soft text-accent' : 'border-line-strong text-muted',
              )}
            >
              {index + 1}
            </span>
          )}
          <div className="min-w-0 flex-1 wrap-anywhere">
            <p className={done ? 'text-muted' : 'font-medium'}>{title}</p>
            {!done && <p className="text-muted">{detail}</p>}
            {!done && waitsFor.length > 0 && <WaitsFor env={env} parties={waitsFor} />}
          </div>
          <span className={clsx('text-xs leading-5', done ? 'text-safe' : 'text-accent')}>
            {done ? 'Done' : index === next && 'Next'}
          </span>
        </li>
      ))}
    </ol>
  );
}

function WaitsFor({ env, parties }: { env: string; parties: MigrationStep['waitsFor'] }): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-3 leading-6">
      <span className="text-muted">Waits for</span>
      {parties.slice(0, MAX_NAMED).map(({ service, serviceVersion, group }) => (
        <span key={`${service} ${serviceVersion} ${group}`} className="font-mono">
          {service === undefined ? group : <ServiceLink env={env} service={service} />} {serviceVersion}
        </span>
      ))}
      {parties.length > MAX_NAMED && <span className="text-muted">and {parties.length - MAX_NAMED} more</span>}
    </p>
  );
}
