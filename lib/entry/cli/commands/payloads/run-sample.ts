import { Failure } from '@/lib/domain/failure';
import type { LogPosition } from '@/lib/domain/verdict/verdict';
import { allRows } from '../../all-rows';
import { connect, type RemoteOptions } from '../../connect';
import { print, table } from '../../output';
import { markOf } from '../../verdict-output';

export interface DriftOptions extends RemoteOptions {
  all?: boolean | undefined;
  dismiss?: string | undefined;
  reason?: string | undefined;
  expected?: boolean | undefined;
}

export async function runSample(
  topic: string,
  options: RemoteOptions & { source?: string | undefined },
): Promise<void> {
  const { call, env } = await connect(options);
  const sample = await call('GET /api/environments/{env}/topics/{topic}/sample', {
    env,
    topic,
    source: options.source,
  });
  const { enabled, records, problem, promises, faults, deadLetters } = sample;
  const where = (positions: LogPosition[]) =>
    positions.map(({ partition, offset }) => `${partition}:${offset}`).join(' ');
  print(options, sample, () => {
    if (!enabled) return `${topic} is not sampled. Name it under payloads.topics in readership.yaml.`;
    const ofFaults = faults.map((each) => [each.what, each.subject ?? '', String(each.count), where(each.positions)]);
    const ofLetters = deadLetters.map((each) => [
      each.error ?? 'unnamed',
      each.from ?? '',
      String(each.count),
      where(each.positions),
    ]);
    return [
      `${records} records of ${topic} have been sampled. ${problem ?? ''}`.trim(),
      ...promises.map(
        ({ subject, promise, holds }) => `  ${markOf(holds ? 'safe' : 'blocked')} ${subject}: ${promise}`,
      ),
      ...(faults.length > 0 ? ['', table([['Fault', 'Subject', 'Records', 'Last at'], ...ofFaults])] : []),
      ...(deadLetters.length > 0
        ? ['', table([['Dead letters by error', 'From', 'Records', 'Last at'], ...ofLetters])]
        : []),
    ].join('\n');
  });
}

export async function runDrift({ all, dismiss, reason, expected, ...options }: DriftOptions): Promise<void> {
  if ((dismiss === undefined) !== (reason === undefined))
    throw new Failure('bad-input', 'Give --dismiss and --reason together.');
  const { call, env } = await connect(options);
  if (dismiss !== undefined && reason !== undefined) {
    const answer = await call('POST /api/environments/{env}/drift/{id}/dismissal', {
      env,
      id: dismiss,
      reason,
      expected,
    });
    return print(options, answer, () => `Dismissed the drift of ${answer.field} in ${answer.subject}.`);
  }
  const rows = await allRows((paging) => call('GET /api/environments/{env}/drift', { env, all, ...paging }));
  const describe = ({
    id,
    subject,
    field,
    what,
    topic,
    partition,
    offset,
    beganAt,
    endedAt,
    deployment,
    ...row
  }: (typeof rows)[number]) =>
    [
      `${id}. ${field} of ${subject} ${what}.`,
      `It began at offset ${offset} of ${topic}, partition ${partition}, at ${beganAt}${endedAt ? `, and ended by ${endedAt}` : ''}.`,
      ...(deployment
        ? [`Nearest deployment: ${deployment.service} ${deployment.version}, at ${deployment.startedAt}.`]
        : []),
      ...(row.dismissedBy === null ? [] : [`Dismissed by ${row.dismissedBy}: ${row.reason}`]),
    ].join('\n   ');
  print(options, { rows }, () => rows.map(describe).join('\n\n') || `No field has drifted in ${env}.`);
}
