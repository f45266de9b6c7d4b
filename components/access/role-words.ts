import type { Role } from '@/lib/domain/access/permissions';

export const ROLE_WORDS: Record<Role, { label: string; can: string }> = {
  viewer: { label: 'Viewer', can: 'Reads everything, changes nothing' },
  member: { label: 'Member', can: 'Proposes changes and records deployments' },
  approver: { label: 'Approver', can: 'Signs off reviews for their teams' },
  admin: { label: 'Admin', can: 'Signs off, grants waivers and manages people' },
};
