import { createContext, use } from 'react';
import { NOBODY, refusalOf, type Actor, type Permission } from '@/lib/domain/access/permissions';

export const ViewerContext = createContext<Actor>(NOBODY);

export function useViewer(): Actor {
  return use(ViewerContext);
}

/** Why the signed-in person may not, in the API's own words: for a Button's `disabledReason`. */
export function useRefusal(permission: Permission): string | undefined {
  return refusalOf(useViewer(), permission)?.message;
}
