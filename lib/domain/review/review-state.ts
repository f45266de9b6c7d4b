import type { Approvals, Ask, Objection } from './approvals';
import { standingOf, type Standing } from './standing';

export const REVIEW_STATES = ['open', 'changes-requested', 'rejected', 'approved', 'withdrawn', 'superseded'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

/** `deployment` is for what a service version would meet, and `break-glass` for a verdict that was overridden. */
export type ReviewKind = 'schema' | 'deployment' | 'contract' | 'break-glass';
export type ReviewOrigin = 'check' | 'deploy' | 'browser' | 'guard' | 'unreviewed';

/** Stands among the teams that a review waits for, where any approver will do. */
export const ANY_APPROVER = '';

interface Proposal {
  asks: readonly Ask[];
  authors: readonly string[];
}

export interface Progress {
  state: ReviewState;
  standings: Standing[];
  objections: Objection[];
  waitingFor: string[];
}

/** Nobody waits for these, until the proposal is checked again. */
export function isClosed(state: string): boolean {
  return state === 'withdrawn' || state === 'superseded';
}

/** Approved and acted on. Who must sign is then history: a later reader, approver or policy doesn't reopen it. */
export function isFinished({
  state,
  kind,
  version,
}: {
  state: string;
  kind: ReviewKind;
  version: number | null;
}): boolean {
  return state === 'approved' && (kind === 'schema' ? version !== null : kind !== 'deployment');
}

/** Whether the person is barred from deciding on any of a proposal's findings. */
export function isAuthor(email: string, { asks, authors }: Proposal, approvals: Approvals): boolean {
  return asks.some((ask) => authorsOf(ask, authors, approvals).includes(email));
}

/** Those who proposed the change. Whoever only deploys it is an author just where no proposer is known. */
export function authorsOf({ finding }: Ask, authors: readonly string[], approvals: Approvals): readonly string[] {
  const proposers = approvals.authors.get(finding.id) ?? [];
  return proposers.length > 0 ? proposers : authors;
}

/** An objection follows its findings, so that an unrelated edit doesn't shake it off. */
export function objectsTo({ kind, findingIds }: Objection, proposed: ReadonlySet<string>): boolean {
  // A revision that settles some findings may be the very change that was asked for.
  return kind === 'reject' ? findingIds.some((id) => proposed.has(id)) : findingIds.every((id) => proposed.has(id));
}

export function progressOf({ asks, authors }: Proposal, approvals: Approvals): Progress {
  const standings = asks.map((ask) => standingOf(ask, approvals, authorsOf(ask, authors, approvals)));
  const ids = new Set(asks.map(({ finding }) => finding.id));
  const objections = approvals.objections.filter((objection) => objectsTo(objection, ids));
  const waitingFor = standings.flatMap(({ teams, missingSigners }) => {
    const unsigned = teams.filter(({ signedBy }) => signedBy.length === 0);
    const named = unsigned.map(({ team, anyApprover }) => (anyApprover ? ANY_APPROVER : team));
    return missingSigners > unsigned.length ? [...named, ANY_APPROVER] : named;
  });
  return { state: stateOf(standings, objections), standings, objections, waitingFor: [...new Set(waitingFor)] };
}

function stateOf(standings: readonly Standing[], objections: readonly Objection[]): ReviewState {
  if (objections.some(({ kind }) => kind === 'reject')) return 'rejected';
  if (objections.length > 0) return 'changes-requested';
  return standings.every(({ signed }) => signed) ? 'approved' : 'open';
}
