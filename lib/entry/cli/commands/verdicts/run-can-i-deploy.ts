import { type BreakGlassOptions, withBreakGlass } from '../../break-glass';
import { connect, type RemoteOptions } from '../../connect';
import { reportVerdict } from '../../verdict-output';
import { serviceVersionOf, type ServiceVersionOptions } from '../inventory/service-version-of';

export interface DeployOptions extends RemoteOptions, ServiceVersionOptions, BreakGlassOptions {
  author?: string[] | undefined;
}

export async function runCanIDeploy(options: DeployOptions): Promise<void> {
  const asked = serviceVersionOf(options);
  const about = `deploying ${asked.service ?? asked.manifest?.service} ${asked.version}`;
  await withBreakGlass(options, about, async () => {
    const { call, env } = await connect(options);
    const { author: authors, breakGlass } = options;
    const answer = await call('POST /api/environments/{env}/can-i-deploy', { ...asked, env, authors, breakGlass });
    const { status = 'missing', summary, link } = answer.verification ?? {};
    const details = status === 'missing' ? [] : [`Verification: ${summary} ${link ?? ''}`.trim()];
    reportVerdict(options, answer, `${about} to ${env}`, details);
  });
}
