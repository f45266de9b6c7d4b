'use client';

import { Check, Copy } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useToast } from '@/lib/client/use-toast';
import { Button } from './button';

/** Also for any other text that is there to be copied, such as a token: `label` then names it. */
export function CopyCommand({ command, label = 'command' }: { command: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const code = useRef<HTMLElement>(null);
  const toast = useToast();

  async function copy() {
    try {
      await navigator.clipboard.writeText(command);
      setCopied(true);
    } catch {
      // Browsers withhold the clipboard from pages that are served over plain HTTP.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      toast(`The browser refused to copy. The ${label} is selected: press Ctrl+C or ⌘C.`, 'failed');
    }
  }

  return (
    <div className="flex max-w-full items-start gap-2 rounded-md border bg-subtle py-0.5 pr-0.5 pl-3 text-left">
      <code ref={code} className="min-w-0 flex-1 py-1.5 text-xs wrap-anywhere whitespace-pre-wrap text-ink">
        {command}
      </code>
      <Button
        variant="ghost"
        size="icon"
        aria-label={copied ? 'Copied' : `Copy ${label}`}
        onClick={() => void copy()}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check className="text-safe" /> : <Copy className="size-3.5" />}
      </Button>
    </div>
  );
}
