import { server } from '../../connect';
import { type OutputOptions, print } from '../../output';
import { describePayloadChecks } from './describe-payload-checks';

export interface PayloadChecksOptions extends OutputOptions {
  review?: string | undefined;
  check?: string | undefined;
  real?: boolean | undefined;
}

export async function runPayloadChecks({ review, check, real, ...options }: PayloadChecksOptions): Promise<void> {
  const report = await server().call(real ? 'POST /api/payload-checks/real' : 'GET /api/payload-checks', {
    review,
    check,
  });
  const warnings = 'problems' in report ? report.problems.map((problem) => `Warning: ${problem}`) : [];
  print(options, report, () => [...describePayloadChecks(report, 'full'), ...warnings].join('\n'));
}
