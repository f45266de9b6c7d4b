import { listOf, reasonOf } from '@/lib/domain/verdict/explain/explain';
import { type Outcome, outcomeOf } from '@/lib/domain/verdict/verdict';

/** A schema that a service meets. Its fingerprint, unlike its version, is the same in every environment. */
export interface Met {
  subject: string;
  fingerprint: string;
}

/** The result of a service version's own tests, as its pipeline posted it. */
export interface Verification {
  passed: boolean;
  covers: readonly Met[];
  link: string | null;
  recordedAt: Date;
}

export interface VerificationStanding {
  /** `outdated` passed, but not on every version that the service is sure to meet. */
  status: 'passed' | 'failed' | 'outdated' | 'missing';
  summary: string;
  link?: string | null | undefined;
  recordedAt?: Date | undefined;
}

interface Verified extends Outcome {
  service: string;
  serviceVersion: string;
  /** Left out for a service that reads nothing. */
  verification: VerificationStanding | undefined;
}

/** For each schema the newest result that covers it counts. `results` are newest first. */
export function standingOf(
  results: readonly Verification[],
  needed: readonly (Met & { name: string })[],
): VerificationStanding {
  const [newest] = results;
  if (!newest) return { status: 'missing', summary: 'No result of its own tests is recorded.' };
  const resultFor = ({ subject, fingerprint }: Met) =>
    results.find(({ covers }) => covers.some((each) => each.subject === subject && each.fingerprint === fingerprint));
  const failed = [newest, ...needed.map(resultFor)].find((result) => result?.passed === false);
  const { link, recordedAt } = failed ?? newest;
  if (failed) return { status: 'failed', summary: 'Its own tests failed on the fixtures.', link, recordedAt };
  const untested = needed.filter((each) => !resultFor(each)).map(({ name }) => name);
  return untested.length > 0
    ? { status: 'outdated', summary: `Its own tests have not seen ${listOf(untested)}.`, link, recordedAt }
    : { status: 'passed', summary: 'Its own tests passed on every version that it will meet.', link, recordedAt };
}

/** Where the policy requires a result, only a pass is safe. Otherwise a failure is a warning. */
export function withVerification<Answer extends Verified>(answer: Answer, isRequired: boolean): Answer {
  const { service, serviceVersion, verification, reasons, warnings } = answer;
  const hasFailed = verification?.status === 'failed';
  if (!verification || verification.status === 'passed' || !(isRequired || hasFailed)) return answer;
  const reason = reasonOf({
    code: hasFailed ? 'verification-failed' : 'unverified',
    verdict: hasFailed ? 'blocked' : 'unknown',
    service,
    serviceVersion,
    problem: `${service} ${serviceVersion} is not verified. ${verification.summary}`,
    nextStep: 'Run its tests on the output of readership fixtures, then run readership record-verification.',
  });
  return {
    ...answer,
    ...(isRequired ? outcomeOf([...reasons, reason], warnings) : outcomeOf(reasons, [...warnings, reason])),
  };
}
