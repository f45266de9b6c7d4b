import type { Role } from '@/lib/domain/access/permissions';

export const ACCOUNTS: { email: string; role: Role; teams: string[] }[] = [
  { email: 'admin@example.com', role: 'admin', teams: ['platform'] },
  { email: 'checkout-approver@example.com', role: 'approver', teams: ['checkout'] },
  { email: 'payments-approver@example.com', role: 'approver', teams: ['payments', 'finance'] },
  { email: 'fulfilment-approver@example.com', role: 'approver', teams: ['fulfilment'] },
  { email: 'support-approver@example.com', role: 'approver', teams: ['support'] },
  { email: 'checkout-engineer@example.com', role: 'member', teams: ['checkout'] },
  { email: 'auditor@example.com', role: 'viewer', teams: [] },
];
