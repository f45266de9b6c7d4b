'use client';

import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import { PaletteSearch } from './palette-search';

interface Props {
  env: string;
  environments: readonly string[];
  open: boolean;
  onClose: () => void;
}

export function Palette({ open, ...search }: Props): ReactNode {
  return (
    <Dialog.Root open={open} onOpenChange={search.onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim p-4 sm:pt-[14dvh]">
          <Dialog.Content aria-describedby={undefined} className="mx-auto max-w-xl overflow-hidden overlay">
            <Dialog.Title className="sr-only">Jump to</Dialog.Title>
            <PaletteSearch {...search} />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
