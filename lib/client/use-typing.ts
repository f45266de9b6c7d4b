import { useEffect, useEffectEvent, useState } from 'react';

/** Text for an input, which shows each key at once and calls `onPause` only when typing pauses. */
export function useTyping(value: string, onPause: (text: string) => unknown): [string, (text: string) => void] {
  const [draft, setDraft] = useState<string>();
  const settle = useEffectEvent((text: string) => {
    onPause(text);
    setDraft(undefined);
  });
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => settle(draft), 150);
    return () => clearTimeout(timer);
  }, [draft]);
  return [draft ?? value, setDraft];
}
