import { connect, type RemoteOptions } from '../../connect';
import { VERDICT_EXIT } from '../../exit-codes';
import { paint, print } from '../../output';
import { markOf } from '../../verdict-output';

export async function runTrouble(options: RemoteOptions & { service?: string }): Promise<void> {
  const { call, env } = await connect(options);
  const findPage = (page: number) =>
    call('GET /api/environments/{env}/troubles', { env, service: options.service, page, pageSize: 500 });
  const { rows, total } = await findPage(1);
  for (let page = 2; page <= Math.ceil(total / 500); page++) rows.push(...(await findPage(page)).rows);

  print(options, { troubles: rows }, () =>
    rows.length === 0
      ? 'No deployed reader is known to be heading for a record that it cannot read.'
      : rows
          .flatMap(({ subject, reasons }) =>
            reasons.map(
              ({ problem, nextStep }) => `${markOf('blocked')} ${subject}: ${problem}\n  ${paint('dim', nextStep)}`,
            ),
          )
          .join('\n'),
  );
  if (rows.length > 0) process.exitCode = VERDICT_EXIT.blocked;
}
