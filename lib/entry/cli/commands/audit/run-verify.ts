import { server } from '@/lib/entry/cli/connect';
import { VERDICT_EXIT } from '@/lib/entry/cli/exit-codes';
import { print, type OutputOptions } from '@/lib/entry/cli/output';

export interface VerifyOptions extends OutputOptions {
  head?: string;
}

export async function runVerify(options: VerifyOptions): Promise<void> {
  const result = await server().call('GET /api/audit/verify', { head: options.head });
  if (!result.whole) process.exitCode = VERDICT_EXIT.blocked;
  print(options, result, () =>
    result.whole
      ? `The audit log is whole: ${result.entries} entries.\nHead hash: ${result.head}`
      : `The audit log is broken. ${result.problem}`,
  );
}
