import { useEffect, useEffectEvent } from 'react';

const TAKES_KEYS = 'input:not([type=checkbox],[type=radio]), textarea, select, [role=dialog], [role=menu]';

/** A bare key is ignored while the person is typing or in a dialog. With `mod` (Ctrl or ⌘) it works anywhere. */
export function useShortcut(key: string, action: () => void, { mod = false } = {}): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== key || event.altKey || (event.ctrlKey || event.metaKey) !== mod) return;
    if (!mod && event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
