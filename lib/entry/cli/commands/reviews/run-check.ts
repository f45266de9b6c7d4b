import { readSchemaFile } from '@/lib/adapters/schemas/read-schema-file';
import { Failure } from '@/lib/domain/failure';
import type { FormatName } from '@/lib/domain/formats/format';
import { type BreakGlassOptions, withBreakGlass } from '../../break-glass';
import { connect, type RemoteOptions } from '../../connect';
import { type Checked, reportChecks, type ReportOptions } from './report-checks';
import { deadlineOf, waitForDecision } from './wait-for-decision';

export interface CheckOptions extends RemoteOptions, BreakGlassOptions, ReportOptions {
  author?: string[];
  base?: string[];
  link?: string;
  commit?: string;
  repository?: string;
  wait?: boolean;
  timeout: string;
  schemaType?: FormatName;
  include?: string[];
}

export async function runCheck(words: readonly string[], options: CheckOptions): Promise<void> {
  // Every file is read first, so that a slip in the last opens no review for the first.
  const proposals = readProposals(words, options);
  const common = {
    authors: options.author,
    link: options.link || undefined,
    breakGlass: options.breakGlass,
    commit: commitOf(options),
  };
  const deadline = deadlineOf(options.timeout);

  await withBreakGlass(options, proposals.map(({ file }) => file).join(', '), async () => {
    const { call, env } = await connect(options);
    const ask = ({ file: _, ...proposal }: (typeof proposals)[number]) =>
      call('POST /api/environments/{env}/subjects/{subject}/checks', { env, ...proposal, ...common });

    const checks: (Checked & { proposal: (typeof proposals)[number] })[] = [];
    for (const proposal of proposals) checks.push({ proposal, answer: await ask(proposal) });
    // A signature on one file can't save a run that another has failed already.
    if (options.wait && !checks.some(({ answer }) => answer.enforced && answer.verdict === 'blocked')) {
      for (const check of checks)
        check.answer = await waitForDecision(call, check.answer, () => ask(check.proposal), deadline);
    }
    reportChecks(options, checks, env);
  });
}

function readProposals(words: readonly string[], { base: bases = [], schemaType, include }: CheckOptions) {
  const subjects = words.filter((_, index) => index % 2 === 0);
  if (bases.length > 0 && bases.length !== subjects.length) {
    throw new Failure('bad-input', 'Give --base once for each file, in the same order, or not at all.');
  }
  const read = (file: string) => {
    const { format, source } = readSchemaFile(file, { format: schemaType, include });
    return { format, schema: source.schema, references: [...(source.references ?? [])] };
  };
  return subjects.map((subject, index) => {
    const [file, base] = [words[2 * index + 1], bases[index]];
    if (file === undefined)
      throw new Failure('bad-input', `Give a subject before each file: "${subject}" is left over.`);
    if (subject.trim() === '') throw new Failure('bad-input', `The subject of ${file} is empty.`);
    return { subject, file, ...read(file), base: base === undefined ? undefined : read(base) };
  });
}

function commitOf({ commit, repository = process.env.GITHUB_REPOSITORY || process.env.CI_PROJECT_PATH }: CheckOptions) {
  if (commit === undefined) return undefined;
  if (!repository) throw new Failure('bad-input', '--commit needs --repository, as owner/name.');
  return { commit, repository };
}
