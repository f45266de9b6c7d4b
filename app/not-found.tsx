import type { ReactNode } from 'react';
import { Problem } from '@/components/ui/problem';

export default function NotFound(): ReactNode {
  return <Problem title="Not found">There is no page at this address.</Problem>;
}
