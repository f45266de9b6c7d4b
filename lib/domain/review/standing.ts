import type { Approvals, Ask, SignOff } from './approvals';

/** Where one finding stands. */
export interface Standing {
  findingId: string;
  signed: boolean;
  /** The sign-offs that count: an author's never does. */
  signOffs: SignOff[];
  teams: TeamStanding[];
  /** How many more people must sign, whatever their teams. */
  missingSigners: number;
  /** No author is a known person, so any one signer might be the author. */
  authorUnknown: boolean;
}

export interface TeamStanding {
  team: string;
  signedBy: string[];
  /** The team has nobody who may sign, so any approver stands in. */
  anyApprover: boolean;
}

/** `authors` are the known people behind the present request; those of earlier ones are in `approvals`. */
export function standingOf({ finding, teams }: Ask, approvals: Approvals, authors: readonly string[] = []): Standing {
  const barred = new Set([...authors, ...(approvals.authors.get(finding.id) ?? [])]);
  const signOffs = approvals.signOffs.filter(
    ({ signer, findingIds }) => findingIds.includes(finding.id) && !barred.has(signer),
  );
  const maySign = approvals.approvers.filter(({ email }) => !barred.has(email));

  const teamStandings = teams.map((team): TeamStanding => {
    const own = signOffs.filter((signOff) => signOff.teams.includes(team));
    const anyApprover = own.length === 0 && !maySign.some((approver) => approver.teams.includes(team));
    return { team, anyApprover, signedBy: signersOf(anyApprover ? signOffs : own) };
  });

  const authorUnknown = barred.size === 0;
  const needed = Math.max(approvals.minimumSigners, authorUnknown ? 2 : 1);
  const missingSigners = Math.max(0, needed - signersOf(signOffs).length);
  return {
    findingId: finding.id,
    signed: missingSigners === 0 && teamStandings.every(({ signedBy }) => signedBy.length > 0),
    signOffs,
    teams: teamStandings,
    missingSigners,
    authorUnknown,
  };
}

function signersOf(signOffs: readonly SignOff[]): string[] {
  return [...new Set(signOffs.map(({ signer }) => signer))];
}
