import type { Approvals } from './approvals';
import type { Standing } from './standing';

/** Where one team stands on all the findings that it must sign. */
export interface TeamSigning {
  team: string;
  signed: boolean;
  signedBy: string[];
  /** It has nobody who may sign, so any approver stands in. */
  anyApprover: boolean;
  /** Its people who may sign. */
  approvers: string[];
}

export interface Signing {
  teams: TeamSigning[];
  /** Everyone whose sign-off covers all the findings. */
  signers: string[];
  /** How many more people must sign, whatever their teams. */
  missingSigners: number;
  authorUnknown: boolean;
}

/** The standings of a review's findings, by team. */
export function signingOf(standings: readonly Standing[], maySign: Approvals['approvers']): Signing {
  const asked = standings.flatMap(({ teams }) => teams);
  const signers = new Set(standings.flatMap(({ signOffs }) => signOffs.map(({ signer }) => signer)));
  return {
    signers: [...signers].filter((name) =>
      standings.every(({ signOffs }) => signOffs.some(({ signer }) => signer === name)),
    ),
    teams: [...new Set(asked.map(({ team }) => team))].map((team) => {
      const own = asked.filter((each) => each.team === team);
      return {
        team,
        signed: own.every(({ signedBy }) => signedBy.length > 0),
        signedBy: [...new Set(own.flatMap(({ signedBy }) => signedBy))],
        anyApprover: own.some(({ anyApprover }) => anyApprover),
        approvers: maySign.filter(({ teams }) => teams.includes(team)).map(({ email }) => email),
      };
    }),
    missingSigners: Math.max(0, ...standings.map(({ missingSigners }) => missingSigners)),
    authorUnknown: standings.some(({ authorUnknown }) => authorUnknown),
  };
}
