import type { ForgeConfig } from './forge-config';

export interface Commit {
  repository: string;
  commit: string;
}

export interface CommitStatus {
  /** A later status with this name replaces the earlier. */
  name: string;
  state: 'pending' | 'success' | 'failure';
  /** GitHub takes 140 characters at the most. */
  description: string;
  url: string;
}

const TIMEOUT_MS = 15_000;

/** No such commit or repository. A refused token is not among these: someone will renew it. */
const FINAL_REFUSALS = [400, 404, 422];

/** Gives the refusal where trying again can't help, and throws where it can. */
export async function setCommitStatus(
  forge: ForgeConfig,
  commit: Commit,
  status: CommitStatus,
): Promise<string | undefined> {
  const { path, body } = requestFor(forge, commit, status);
  const response = await fetch(`${forge.url.replace(/\/+$/, '')}${path}/statuses/${commit.commit}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${forge.token}`, 'content-type': 'application/json', 'user-agent': 'readership' },
    body: JSON.stringify({ ...body, description: status.description, target_url: status.url }),
    // The token is for this address alone.
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const answer = await response.text();
  // GitLab refuses to make a pending status pending again.
  if (response.ok || (status.state === 'pending' && answer.includes('Cannot transition status'))) return undefined;
  const refusal = `${forge.url} answered ${response.status} for ${commit.repository}: ${answer.slice(0, 200)}`;
  if (FINAL_REFUSALS.includes(response.status)) return refusal;
  throw new Error(refusal);
}

function requestFor({ kind }: ForgeConfig, { repository }: Commit, { name, state }: CommitStatus) {
  return kind === 'github'
    ? { path: `/repos/${repository}`, body: { context: name, state } }
    : {
        path: `/projects/${encodeURIComponent(repository)}`,
        body: { name, state: state === 'failure' ? 'failed' : state },
      };
}
