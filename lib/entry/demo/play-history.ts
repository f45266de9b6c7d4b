import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readManifest } from '@/lib/adapters/files/read-manifest';
import { readYamlFile } from '@/lib/adapters/files/read-yaml-file';
import { readSchemaFile } from '@/lib/adapters/schemas/read-schema-file';
import { SYSTEM, type Actor } from '@/lib/domain/access/permissions';
import { contractSchema } from '@/lib/domain/contracts/contract-schema';
import { createPerson } from '@/lib/features/access/create-person';
import type { Context } from '@/lib/features/context';
import { applyContract } from '@/lib/features/contracts/apply-contract';
import { publishVersion } from '@/lib/features/inventory/publish-version';
import { recordDeployment } from '@/lib/features/inventory/record-deployment';
import { checkSchema } from '@/lib/features/reviews/check-schema';
import { decideReview } from '@/lib/features/reviews/decide-review';
import { recordPolicies } from '@/lib/features/reviews/record-policies';
import { syncEnvironment } from '@/lib/features/sync/sync-environment';
import { deprecateField } from '@/lib/features/verdicts/deprecate-field';
import { watchSubjects } from '@/lib/features/verdicts/watch-subjects';
import { ACCOUNTS } from './accounts';
import { generateLog } from './generate-log';
import { PRODUCTION_LOG, STAGING_LOG, type LogPlan } from './log-plan';

const DAY_MS = 24 * 3600 * 1000;
const PIPELINE: Actor = { kind: 'token', name: 'token pipeline', role: 'admin', teams: [], scopes: ['admin'] };

/** Versions that the story deploys later, or never. */
const NOT_AT_FIRST = [
  'checkout/7.3.0',
  'analytics/88',
  'billing/1.5.0',
  'payment-gateway/3.1.0',
  'revenue-dashboard/42',
];

function person(name: string): Actor {
  const account = ACCOUNTS.find(({ email }) => email === `${name}@example.com`);
  if (!account) throw new Error(`The sample has no account ${name}`);
  return { kind: 'person', name: account.email, ...account };
}

/** The sample company's last month, through the ordinary use cases with the clock set back. No verdict is seeded. */
export async function playHistory(real: Context, folder: string): Promise<void> {
  const env = 'production';
  let daysAgo = 30;
  const inDays = (days: number) => new Date(real.now().getTime() + days * DAY_MS);
  const context = { ...real, now: () => inDays(-daysAgo) };
  const logOf = (plan: LogPlan) => generateLog(join(folder, 'schemas'), plan, real.now().getTime());
  const [writeProduction, writeStaging] = [await logOf(PRODUCTION_LOG), await logOf(STAGING_LOG)];
  await writeStaging(join(folder, 'log/staging'), 0);
  const at = async (days: number) => {
    daysAgo = days;
    await writeProduction(join(folder, 'log/production'), days);
    await syncEnvironment.run(context, { env });
  };
  const release = (name: string) => ({
    version: basename(name),
    manifest: readManifest(join(folder, 'services', `${name}.yaml`)),
  });
  const deploy = (name: string, where = env) =>
    recordDeployment.execute(context, PIPELINE, { env: where, ...release(name) });
  const propose = (subject: string, file: string, pullRequest: number) => {
    const { format, source } = readSchemaFile(join(folder, 'proposals', file));
    const [authors, link] = [
      ['checkout-engineer@example.com'],
      `https://git.example.com/shop/schemas/pull/${pullRequest}`,
    ];
    return checkSchema.execute(context, PIPELINE, { env, subject, format, schema: source.schema, authors, link });
  };
  const deprecate = (
    who: string,
    subject: string,
    path: string,
    days: number,
    more: { replacement?: string; note: string },
  ) => {
    const targetDate = inDays(days).toISOString().slice(0, 10);
    return deprecateField.execute(context, person(who), { env, subject, path, targetDate, ...more });
  };

  await Promise.all(
    (real.config.demo?.accounts ?? []).map((account) => createPerson.execute(context, SYSTEM, account)),
  );
  await recordPolicies(context);
  await at(30);
  await syncEnvironment.run(context, { env: 'staging' });
  const releases = readdirSync(join(folder, 'services'), { recursive: true, encoding: 'utf8' })
    .flatMap((path) => /^(.+)\.yaml$/.exec(path.replace('\\', '/'))?.[1] ?? [])
    .sort();
  for (const name of releases.filter((each) => !NOT_AT_FIRST.includes(each))) await deploy(name);
  for (const file of readdirSync(join(folder, 'contracts'))) {
    const contract = readYamlFile(join(folder, 'contracts', file), contractSchema);
    await applyContract.execute(context, PIPELINE, { env, subject: basename(file, '.yaml'), contract });
  }

  await at(18);
  await deploy('checkout/7.3.0');
  await deprecate('checkout-approver', 'orders-value', 'total_cents', 21, {
    replacement: 'amount',
    note: 'Both are written until every reader has moved.',
  });
  await deprecate('payments-approver', 'invoices-value', 'fax_number', 10, {
    note: 'The fax gateway has been switched off.',
  });
  await deprecate('checkout-approver', 'payments-value', 'method', -3, {
    note: 'The gateway has its own event for this.',
  });

  await at(9);
  await deploy('analytics/88');
  await publishVersion.execute(context, PIPELINE, release('billing/1.5.0'));
  for (const name of ['checkout/7.3.0', 'billing/1.5.0', 'analytics/88']) await deploy(name, 'staging');

  await at(2);
  await deploy('payment-gateway/3.1.0');
  await propose('payments-value', 'payment-captured.avsc', 412);
  const { review, findings } = await propose('parcel-scans-value', 'parcel-scanned.avsc', 415);

  // Someone registers a version by hand.
  cpSync(join(folder, 'later'), join(folder, 'schemas'), { recursive: true });
  await at(1);
  await decideReview.execute(context, person('fulfilment-approver'), {
    id: review?.id ?? 0,
    decision: 'approve',
    reason: 'Two scans of one parcel often fall in the same millisecond, and we need their order.',
    findings: findings.map(({ id }) => id),
  });
  await propose('stock-levels-value', 'stock-level.proto', 421);

  await at(0);
  await syncEnvironment.run(context, { env: 'staging' });
  await watchSubjects.run(context, { env });
}
