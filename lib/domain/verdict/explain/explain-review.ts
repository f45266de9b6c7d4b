import type { Reader } from '@/lib/domain/inventory/readership';
import type { Finding } from '@/lib/domain/meaning/finding';
import type { Ask, Objection, SignOff } from '@/lib/domain/review/approvals';
import type { Standing } from '@/lib/domain/review/standing';
import type { Reason } from '../verdict';
import { listOf, nameOf, reasonAbout, reasonOf } from './explain';

export function explainUnsigned({ finding }: Ask, { teams, missingSigners, authorUnknown }: Standing): Reason {
  const awaited = teams
    .filter(({ signedBy }) => signedBy.length === 0)
    .map(({ team, anyApprover }) => (anyApprover ? `any approver, for ${team}` : team));
  const people = missingSigners === 1 ? 'one more approver' : `${missingSigners} approvers`;
  const two =
    authorUnknown && missingSigners > 0 ? ' No author is known, so two people must sign: name one with --author.' : '';
  return reasonOf({
    code: 'unsigned-finding',
    verdict: 'needs-review',
    field: finding.path || undefined,
    findingId: finding.id,
    problem: `${titleOf(finding)}. ${finding.effect}`,
    nextStep: `Get the sign-off of ${awaited.length > 0 ? listOf(awaited) : people}.${two}`,
  });
}

export function explainObjection({ kind, signer, reason }: Objection): Reason {
  return kind === 'reject'
    ? reasonOf({
        code: 'rejected',
        verdict: 'blocked',
        problem: `${signer} rejected this change: "${reason}"`,
        nextStep: 'Drop the change, or ask them to take that back.',
      })
    : reasonOf({
        code: 'changes-requested',
        verdict: 'needs-review',
        problem: `${signer} asked for changes: "${reason}"`,
        nextStep: 'Revise the schema, or ask them to approve it as it is.',
      });
}

export function explainFindingMet(reader: Reader, reason: Reason): Reason {
  return reasonAbout(reader, {
    ...reason,
    problem: `${nameOf(reader)} will read across a change of meaning. ${reason.problem}`,
  });
}

export function explainHold(reader: Reader, { signer }: SignOff, finding?: Finding): Reason {
  return reasonAbout(reader, {
    code: 'deploy-first',
    verdict: 'blocked',
    field: finding?.path || undefined,
    findingId: finding?.id,
    problem: `${signer} signed ${finding ? `"${titleOf(finding)}"` : 'this schema'} provided that ${reader.service} deploys first, and ${nameOf(reader)} is still there.`,
    nextStep:
      reader.serviceVersion === undefined
        ? `Record a deployment of ${reader.service}, or have them sign again as unaffected.`
        : `Deploy a new version of ${reader.service}, and undeploy ${reader.serviceVersion}.`,
  });
}

function titleOf({ path, title }: Finding): string {
  return path === '' ? title : `${path}: ${title}`;
}
