import { stringify } from 'yaml';
import { readYamlFile } from '@/lib/adapters/files/read-yaml-file';
import type { ContractCheck } from '@/lib/domain/contracts/check-contract';
import { contractSchema } from '@/lib/domain/contracts/contract-schema';
import { describeChange, listTerms } from '@/lib/domain/contracts/terms';
import { CHECK_VERDICTS, OWNER_SOURCE_WORDS, REVISION_WORDS } from '@/lib/domain/contracts/words';
import { allRows } from '@/lib/entry/cli/all-rows';
import { connect, type RemoteOptions } from '@/lib/entry/cli/connect';
import { VERDICT_EXIT } from '@/lib/entry/cli/exit-codes';
import { paint, print, table } from '@/lib/entry/cli/output';

export interface ApplyOptions extends RemoteOptions {
  reason?: string;
  author?: string[];
}

export interface ShowOptions extends RemoteOptions {
  yaml?: boolean;
}

const CONTRACT = '/api/environments/{env}/subjects/{subject}/contract';

export async function runApply(subject: string, file: string, options: ApplyOptions): Promise<void> {
  const contract = readYamlFile(file, contractSchema);
  const { call, env } = await connect(options);
  const applied = await call(`PUT ${CONTRACT}`, {
    env,
    subject,
    contract,
    reason: options.reason,
    authors: options.author,
  });
  const { checks } = await call(`GET ${CONTRACT}`, { env, subject });
  if (applied.outcome === 'proposed') process.exitCode = VERDICT_EXIT['needs-review'];
  const headlines = {
    unchanged: `The contract for ${subject} already says this.`,
    applied: `Revision ${applied.revision} of the contract for ${subject} is in force.`,
    proposed: `Needs review: this changes what ${subject} promises, and takes effect once signed.\n${applied.review?.url}`,
  };
  print(options, { ...applied, checks }, () =>
    [
      headlines[applied.outcome],
      ...applied.changes.map((change) => `  ${describeChange(change)}`),
      ...checkLines(checks.filter(({ result }) => result !== 'holds')),
    ].join('\n'),
  );
}

export async function runShow(subject: string, options: ShowOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { paths: _paths, ...shown } = await call(`GET ${CONTRACT}`, { env, subject });
  const { contract, owner, revision, proposed, taggedPersonal, checks } = shown;
  print(options, shown, () => {
    if (options.yaml) return stringify(contract).trimEnd();
    const rows = [
      ...(owner ? [['Owner', `${owner.team} (${OWNER_SOURCE_WORDS[owner.source]})`]] : []),
      ...listTerms({ ...contract, owner: undefined }).flatMap(({ label, path, value }) =>
        value.split('\n').map((line) => [path === undefined ? label : `${path}: ${label}`, line]),
      ),
      ...(taggedPersonal.length > 0 ? [['Tagged as personal', taggedPersonal.join(', ')]] : []),
    ];
    return [
      revision === null ? `${subject} has no contract yet.` : `${subject}, revision ${revision}`,
      ...(rows.length > 0 ? [table([['TERM', 'PROMISE'], ...rows])] : []),
      ...checkLines(checks),
      ...(proposed ? [`Revision ${proposed.revision} waits on review ${proposed.reviewId}.`] : []),
    ].join('\n');
  });
}

export async function runCheck(subject: string, options: RemoteOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { checks } = await call(`GET ${CONTRACT}`, { env, subject });
  const verdict = CHECK_VERDICTS[checks[0]?.result ?? 'holds'];
  const reasons = checks
    .filter(({ result }) => result !== 'holds')
    .map(({ check, message, service }) => ({ code: `contract-${check}`, message, service }));
  process.exitCode = VERDICT_EXIT[verdict];
  print(
    options,
    { verdict, reasons, warnings: [], checks },
    () => checkLines(checks).join('\n') || `${subject} promises nothing that can be checked.`,
  );
}

export async function runHistory(subject: string, options: RemoteOptions): Promise<void> {
  const { call, env } = await connect(options);
  const rows = await allRows((paging) => call(`GET ${CONTRACT}/revisions`, { env, subject, ...paging }));
  print(options, { rows }, () => {
    const lines = rows.flatMap(({ revision, state, author, madeAt, reason, changes }) => [
      `Revision ${revision} (${REVISION_WORDS[state].toLowerCase()}), by ${author} on ${madeAt.slice(0, 10)}${reason ? `: ${reason}` : ''}`,
      ...changes.map((change) => `  ${describeChange(change)}`),
    ]);
    return lines.join('\n') || `${subject} has no contract yet.`;
  });
}

export async function runAsyncApi(subject: string | undefined, options: RemoteOptions): Promise<void> {
  const { fetch, env } = await connect(options);
  const response = await fetch('GET /api/environments/{env}/asyncapi', {
    env,
    subject,
    format: options.json ? 'json' : 'yaml',
  });
  process.stdout.write(await response.text());
}

function checkLines(checks: readonly ContractCheck[]): string[] {
  const marks = { holds: paint('green', '✓'), broken: paint('red', '✗'), unknown: paint('dim', '?') };
  return checks.map(({ result, message }) => `${marks[result]} ${message}`);
}
