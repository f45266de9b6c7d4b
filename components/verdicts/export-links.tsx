import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';

export function ExportLinks({ addressOf }: { addressOf: (format: 'csv' | 'json') => string }): ReactNode {
  return (['csv', 'json'] as const).map((format) => (
    <ButtonLink key={format} download href={addressOf(format)}>
      <Download /> {format.toUpperCase()}
    </ButtonLink>
  ));
}
