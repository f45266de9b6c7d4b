'use client';

import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import { useCallback, useState, type ReactNode } from 'react';
import { ToastContext, type ShowToast } from '@/lib/client/use-toast';

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  const [toasts, setToasts] = useState<{ message: string; failed: boolean }[]>([]);
  const show = useCallback<ShowToast>((message, tone) => {
    setToasts((shown) => [
      ...shown.filter((toast) => toast.message !== message),
      { message, failed: tone === 'failed' },
    ]);
  }, []);
  return (
    <Toast.Provider>
      <ToastContext value={show}>{children}</ToastContext>
      {toasts.map(({ message, failed }) => (
        <Toast.Root
          key={message}
          duration={failed ? 12_000 : 4_000}
          onOpenChange={() => setToasts((shown) => shown.filter((toast) => toast.message !== message))}
          className="flex items-start gap-2.5 overlay p-3"
        >
          {failed ? <CircleAlert className="mt-0.5 text-blocked" /> : <CircleCheck className="mt-0.5 text-safe" />}
          <Toast.Description className="min-w-0 flex-1 wrap-anywhere">{message}</Toast.Description>
          <Toast.Close aria-label="Dismiss" className="-m-0.5 rounded-sm p-1 text-muted hover:bg-hover">
            <X />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className="fixed right-4 bottom-4 z-50 flex w-88 max-w-[calc(100vw-2rem)] flex-col gap-2 outline-none" />
    </Toast.Provider>
  );
}
