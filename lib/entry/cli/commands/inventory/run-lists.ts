import type { GroupStanding } from '@/lib/domain/inventory/group-standing';
import { allRows } from '@/lib/entry/cli/all-rows';
import { connect, type RemoteOptions } from '@/lib/entry/cli/connect';
import { paint, print, table } from '@/lib/entry/cli/output';

export interface ListOptions extends RemoteOptions {
  team?: string;
  standing?: GroupStanding;
}

const namesOf = (places: readonly { name: string }[]): string => places.map(({ name }) => name).join(', ');

export async function runServices(options: ListOptions): Promise<void> {
  const { call, env } = await connect(options);
  const services = await allRows((paging) =>
    call('GET /api/environments/{env}/services', { env, team: options.team, ...paging }),
  );
  const rows = services.map(({ name, team, versions, claimedGroups, reads, writes }) => [
    name,
    team ?? '',
    versions.map(({ version, replaced }) => (replaced ? `${version} (replaced)` : version)).join(', ') ||
      (claimedGroups.length > 0 ? '(claimed)' : ''),
    namesOf(reads),
    namesOf(writes),
  ]);
  print(options, { services }, () =>
    rows.length === 0 ? 'No services.' : table([['Service', 'Team', 'Running', 'Reads', 'Writes'], ...rows]),
  );
}

export async function runService(service: string, options: RemoteOptions): Promise<void> {
  const { call, env } = await connect(options);
  const shown = await call('GET /api/environments/{env}/services/{service}', { env, service });
  const rows = [...shown.reads, ...shown.writes].map(
    ({ serviceVersion, direction, subject, topic, group, uses, lag }) => [
      serviceVersion ?? '(claim)',
      `${direction}s`,
      ...[subject?.name, topic?.name, group, lag].map((cell) => cell ?? ''),
      uses?.join(', ') ?? (direction === 'read' ? '(not stated)' : ''),
    ],
  );
  print(options, shown, () =>
    rows.length === 0
      ? `${service} reads and writes nothing in ${env}.`
      : table([['Version', '', 'Subject', 'Topic', 'Group', 'Lag', 'Uses'], ...rows]),
  );
}

export async function runGroups(options: ListOptions): Promise<void> {
  const { call, env } = await connect(options);
  const groups = await allRows((paging) =>
    call('GET /api/environments/{env}/groups', { env, standing: options.standing, ...paging }),
  );
  const rows = groups.map(({ name, standing, services, state, lag, topics }) => [
    name,
    standing,
    services.join(', '),
    state,
    lag ?? '',
    namesOf(topics),
  ]);
  print(options, { groups }, () =>
    rows.length === 0 ? 'No groups.' : table([['Group', 'Standing', 'Service', 'State', 'Lag', 'Topics'], ...rows]),
  );
}

export async function runDisagreements(service: string | undefined, options: RemoteOptions): Promise<void> {
  const { call, env } = await connect(options);
  const disagreements = await allRows((paging) =>
    call('GET /api/environments/{env}/disagreements', { env, service, ...paging }),
  );
  const paragraphs = disagreements.map(
    (each) =>
      `${paint('bold', each.service)}, in the group ${each.group}\n  Declared: ${each.declared}\n  Seen: ${each.seen}\n  ${each.nextStep}`,
  );
  print(options, { disagreements }, () => paragraphs.join('\n\n') || 'Nothing disagrees.');
}
