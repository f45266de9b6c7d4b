import { createContext, use } from 'react';

export type ShowToast = (message: string, tone?: 'done' | 'failed') => void;

export const ToastContext = createContext<ShowToast>(() => undefined);

export function useToast(): ShowToast {
  return use(ToastContext);
}
