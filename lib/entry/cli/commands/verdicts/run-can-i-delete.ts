import { Failure } from '@/lib/domain/failure';
import { connect, type RemoteOptions } from '../../connect';
import { reportVerdict } from '../../verdict-output';

export async function runCanIDelete(subject: string, typed: string, options: RemoteOptions): Promise<void> {
  const version = /^v?(\d+)$/i.exec(typed)?.[1];
  if (version === undefined) throw new Failure('bad-input', `"${typed}" is not a version. Give its number.`);
  const { call, env } = await connect(options);
  const answer = await call('GET /api/environments/{env}/subjects/{subject}/versions/{version}/can-i-delete', {
    env,
    subject,
    version,
  });
  reportVerdict(options, answer, `deleting ${subject} v${version}`);
}
