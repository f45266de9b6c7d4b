import { getSession, getSignInOptions } from '@/lib/features/access/get-session';
import { acceptInvitation, getInvitation, invitePerson } from '@/lib/features/access/invitations';
import { listPeople, listTeams, removePerson, updatePerson } from '@/lib/features/access/people';
import { createToken, listTokens, revokeToken } from '@/lib/features/access/tokens';

export const accessOperations = {
  'GET /api/session': getSession,
  'GET /api/sign-in-options': getSignInOptions,
  'POST /api/invitations': invitePerson,
  'GET /api/invitation': getInvitation,
  'POST /api/invitation/accept': acceptInvitation,
  'GET /api/people': listPeople,
  'PUT /api/people/{email}': updatePerson,
  'DELETE /api/people/{email}': removePerson,
  'GET /api/teams': listTeams,
  'GET /api/tokens': listTokens,
  'POST /api/tokens': createToken,
  'DELETE /api/tokens/{id}': revokeToken,
};
