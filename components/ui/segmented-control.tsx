'use client';

import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { useHydrated } from '@/lib/client/use-hydrated';

interface Props<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode }[];
  onChange: (value: Value) => unknown;
}

export function SegmentedControl<Value extends string>({ label, value, options, onChange }: Props<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      disabled={!useHydrated()}
      onValueChange={(chosen) => onChange(chosen as Value)}
      className="inline-flex min-h-8 w-fit max-w-full flex-wrap rounded-md bg-hover p-0.5"
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          className="inline-flex h-7 items-center gap-1.5 rounded-sm border border-transparent px-2.5 font-medium whitespace-nowrap text-muted hover:text-ink aria-checked:border-line-strong aria-checked:bg-canvas aria-checked:text-ink"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
