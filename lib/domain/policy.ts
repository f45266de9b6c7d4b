import { matchesPattern } from './name-pattern';

/** The rules that one subject is judged by. Durations are in milliseconds. */
export interface Policy {
  /** Under `report` the true verdict is given and recorded, and nothing is stopped. */
  mode: 'enforce' | 'report';
  maxEvidenceAge: number;
  rollbackWindow: number;
  writerWindow: number;
  /** Patterns of groups that need no claim. */
  ignoreGroups: readonly string[];
  /** Environments whose sign-offs hold here too. */
  acceptSignOffsFrom: readonly string[];
  signOff: 'findings' | 'every-change';
  /** How many different people must sign each finding, at the least. */
  approvals: number;
  /** A consumer may be deployed only once its own tests have passed on the versions that it will meet. */
  requireVerification: boolean;
}

export interface EnvironmentPolicy extends Policy {
  /** The first entry that matches a subject overrides the rest of the policy. */
  subjects: readonly ({ pattern: string } & Partial<Pick<Policy, 'mode' | 'signOff' | 'approvals'>>)[];
}

export function policyFor({ subjects, ...policy }: EnvironmentPolicy, subject: string): Policy {
  const own = subjects.find(({ pattern }) => matchesPattern(pattern, subject));
  return {
    ...policy,
    mode: own?.mode ?? policy.mode,
    signOff: own?.signOff ?? policy.signOff,
    approvals: own?.approvals ?? policy.approvals,
  };
}
