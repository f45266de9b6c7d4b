import ms from 'ms';
import type { Reader } from '@/lib/domain/inventory/readership';
import type { Evidence, SourceEvidence } from '../evidence';
import type { Reason } from '../verdict';
import { nameOf, reasonAbout, reasonOf, timeOf } from './explain';

export function explainUnclaimed({ group, topic }: { group: string; topic: string }): Reason {
  return reasonOf({
    code: 'unclaimed-group',
    verdict: 'unknown',
    group,
    topic,
    problem: `The group ${group} reads ${topic}, and no service claims it.`,
    nextStep: 'Claim it with the fields that it uses, or have an approver retire it if it is gone.',
  });
}

type Hiding =
  { kind: 'log'; name: string } | { kind: 'topic'; topic: string; problem: string } | { kind: 'no-log'; topic: string };

export function explainHiddenGroups(hiding: Hiding): Reason {
  const about = { code: 'hidden-groups', verdict: 'unknown' } as const;
  switch (hiding.kind) {
    case 'log':
      return reasonOf({
        ...about,
        problem: `The log ${hiding.name} may hide some of its groups from this server's account.`,
        nextStep: 'Let that account describe the cluster and every group, then run sync --wait.',
      });
    case 'topic':
      return reasonOf({
        ...about,
        topic: hiding.topic,
        problem: `Not every group on ${hiding.topic} may be known: ${hiding.problem.replace(/\.$/, '')}.`,
        nextStep: 'Put that right, then run sync --wait.',
      });
    case 'no-log':
      return reasonOf({
        ...about,
        topic: hiding.topic,
        problem: `This environment has no log, so the groups on ${hiding.topic} can't be listed.`,
        nextStep: "Add its brokers, or a snapshot of them, to the server's configuration.",
      });
  }
}

export function explainNoKnownReader({ subject, owner }: Evidence): Reason {
  return reasonOf({
    code: 'no-known-reader',
    verdict: 'unknown',
    problem: `${subject} has no known reader, which may only mean that none has been declared.`,
    nextStep: `Record its readers' deployments, or have ${owner ?? 'its owner'} confirm that nobody reads it.`,
  });
}

export function explainStale({ name, kind, evidenceAt, error }: SourceEvidence, { policy }: Evidence): Reason {
  const source = kind === 'schemas' ? 'The registry' : `The log ${name}`;
  const age = evidenceAt
    ? `was last read on ${timeOf(evidenceAt)}, and evidence may be at most ${ms(policy.maxEvidenceAge, { long: true })} old`
    : 'has not been read yet';
  return reasonOf({
    code: 'stale-evidence',
    verdict: 'unknown',
    problem: `${source} ${age}.${error === undefined ? '' : ` The last attempt failed: ${error.replace(/\.$/, '')}.`}`,
    nextStep: error === undefined ? 'Run sync --wait.' : 'Put that right, then run sync --wait.',
  });
}

export function explainUnknownSubject(reader: Reader, { subject }: Evidence): Reason {
  return reasonAbout(reader, {
    code: 'unknown-subject',
    verdict: 'unknown',
    problem: `${nameOf(reader)} reads ${subject}, which no registry, log or producer here knows of.`,
    nextStep: 'Correct the name in its manifest, or register the first version and run sync --wait.',
  });
}
