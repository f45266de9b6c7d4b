import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CopyCommand } from '@/components/ui/copy-command';

interface Props {
  title: string;
  label: string;
  secret: string;
  onDone: () => void;
  children: ReactNode;
}

/** For what the server keeps only as a hash, and so can show only once. */
export function SecretNotice({ title, label, secret, onDone, children }: Props): ReactNode {
  return (
    <div role="status">
      <Card
        title={title}
        className="border-accent"
        action={
          <Button size="sm" onClick={onDone}>
            Done
          </Button>
        }
      >
        <p>{children} Copy it now: it is not shown again.</p>
        <CopyCommand command={secret} label={label} />
      </Card>
    </div>
  );
}
