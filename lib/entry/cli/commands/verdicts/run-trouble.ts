import { allRows } from '../../all-rows';
import { connect, type RemoteOptions } from '../../connect';
import { VERDICT_EXIT } from '../../exit-codes';
import { paint, print } from '../../output';
import { markOf } from '../../verdict-output';

export async function runTrouble(options: RemoteOptions & { service?: string }): Promise<void> {
  const { call, env } = await connect(options);
  const rows = await allRows((paging) =>
    call('GET /api/environments/{env}/troubles', { env, service: options.service, ...paging }),
  );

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
