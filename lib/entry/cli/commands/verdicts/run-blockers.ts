import type { ApiOutput } from '@/lib/client/api';
import { formatCount } from '@/lib/client/format';
import { listOf, timeOf } from '@/lib/domain/verdict/explain/explain';
import type { MigrationKind, MigrationStep } from '@/lib/domain/verdict/migration';
import { connect, type RemoteOptions } from '../../connect';
import { paint, print, table } from '../../output';
import { exitCodeOf, markOf, reportVerdict } from '../../verdict-output';

const AUDIT = 'GET /api/environments/{env}/subjects/{subject}/fields/{path}';
type Audit = ApiOutput<typeof AUDIT>;

export interface BlockersOptions extends RemoteOptions {
  csv?: boolean | undefined;
}

export interface PlanOptions extends RemoteOptions {
  kind?: MigrationKind | undefined;
  replacement?: string | undefined;
}

export async function runBlockers(subject: string, path: string, options: BlockersOptions): Promise<void> {
  const { call, fetch, env } = await connect(options);
  const audit = await call(AUDIT, { env, subject, path });
  if (!options.csv) return reportVerdict(options, audit, audit.headline, detailsOf(audit));
  const csv = await (await fetch(`${AUDIT}/export`, { env, subject, path })).text();
  print(options, csv, () => csv.trimEnd());
  process.exitCode = exitCodeOf(audit);
}

function detailsOf({ readers, producers, retained, sharedWith, evidenceAt }: Audit): string[] {
  const rows = readers.map(({ subject, verdict, service, serviceVersion, team, group, summary }) => [
    service ?? '(unclaimed)',
    serviceVersion ?? '',
    team ?? '',
    group ?? '',
    ...(sharedWith.length > 0 ? [subject] : []),
    { safe: `clear: ${summary}`, blocked: 'blocks', unknown: 'unknown', 'needs-review': 'needs review' }[verdict],
  ]);
  const heading = ['Reader', 'Version', 'Team', 'Group', ...(sharedWith.length > 0 ? ['Subject'] : []), 'Result'];
  const writing = producers.filter(({ writesField }) => writesField !== false).map(nameOf);
  const held = retained.map(
    ({ topic, version, count }) => `${formatCount(count, 'record')} of v${version} in ${topic}`,
  );
  return [
    ...(rows.length > 0 ? [table([heading, ...rows]), ''] : []),
    ...(writing.length > 0 ? [`Still written by ${listOf(writing)}.`] : []),
    ...(held.length > 0 ? [`It is still in ${listOf(held)}.`] : []),
    evidenceAt === null
      ? 'Some evidence has never been read.'
      : `The evidence is from ${timeOf(new Date(evidenceAt))}.`,
  ];
}

function nameOf({ service, serviceVersion, group }: MigrationStep['waitsFor'][number]): string {
  return [service ?? `the group ${group}`, serviceVersion].filter(Boolean).join(' ');
}

export async function runPlan(subject: string, path: string, options: PlanOptions): Promise<void> {
  const { call, env } = await connect(options);
  const { plan } = await call(AUDIT, { env, subject, path, kind: options.kind, replacement: options.replacement });
  const describe = ({ title, detail, done, waitsFor }: MigrationStep, index: number) =>
    done
      ? [`${markOf('safe')} ${index + 1}. ${title}`]
      : [
          `  ${index + 1}. ${title}`,
          `     ${paint('dim', detail)}`,
          ...(waitsFor.length > 0 ? [`     Waits for ${listOf(waitsFor.map(nameOf))}.`] : []),
        ];
  print(options, plan, () => plan.steps.flatMap(describe).join('\n'));
}
