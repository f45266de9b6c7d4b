import { z } from 'zod';
import { MANIFEST_FILE, readManifest } from '@/lib/adapters/files/read-manifest';
import { readYamlFile } from '@/lib/adapters/files/read-yaml-file';
import { manifestFileSchema, nameSchema } from '@/lib/domain/inventory/manifest';
import { connect, server, type RemoteOptions } from '@/lib/entry/cli/connect';
import { print } from '@/lib/entry/cli/output';
import { serviceVersionOf, type ServiceVersionOptions } from './service-version-of';
import { withWarnings } from './with-warnings';

export interface VersionOptions extends RemoteOptions, ServiceVersionOptions {}

export interface DeploymentOptions extends VersionOptions {
  alongside?: boolean;
}

export interface RunningOptions extends RemoteOptions {
  team?: string;
}

export async function runPublish(options: VersionOptions): Promise<void> {
  const manifest = readManifest(options.manifest);
  const result = await server().call('POST /api/service-versions', { version: options.version, manifest });
  const name = `${result.service} ${result.version}`;
  const said = {
    published: `Published ${name}.`,
    corrected: `Corrected the manifest of ${name}.`,
    unchanged: `${name} was published already.`,
  };
  print(options, result, () => withWarnings([said[result.outcome]], result.warnings));
}

export async function runRecordDeployment(options: DeploymentOptions): Promise<void> {
  const request = serviceVersionOf(options);
  const { call, env } = await connect(options);
  const result = await call('POST /api/environments/{env}/deployments', {
    env,
    ...request,
    alongside: options.alongside,
  });
  const name = `${result.service} ${result.version}`;
  const lines = [
    result.changed ? `Recorded ${name} in ${env}.` : `${name} was recorded in ${env} already.`,
    ...(result.corrected ? ['Its manifest was corrected.'] : []),
    ...result.replaced.map(({ version, countsUntil }) =>
      new Date(countsUntil) > new Date()
        ? `It replaces ${version}, which still counts until ${new Date(countsUntil).toUTCString()}, or until record-undeployment names it.`
        : `It replaces ${version}.`,
    ),
  ];
  print(options, result, () =>
    withWarnings(lines, [...result.trouble.map(({ message }) => message), ...result.warnings]),
  );
}

export async function runRecordUndeployment(options: Partial<VersionOptions>): Promise<void> {
  const service = options.service ?? readYamlFile(options.manifest ?? MANIFEST_FILE, manifestFileSchema).service;
  const { call, env } = await connect(options);
  const result = await call('POST /api/environments/{env}/undeployments', { env, service, version: options.version });
  const name = [service, options.version ?? result.ended.join(', ')].join(' ').trimEnd();
  print(options, result, () =>
    withWarnings(
      [result.changed ? `Undeployed ${name} from ${env}.` : `${name} was not recorded as running in ${env}.`],
      result.warnings,
    ),
  );
}

export async function runRecordRunning(file: string, options: RunningOptions): Promise<void> {
  const deployments = readYamlFile(file, z.array(z.strictObject({ service: nameSchema, version: nameSchema })));
  const { call, env } = await connect(options);
  const result = await call('PUT /api/environments/{env}/deployments', { env, team: options.team, deployments });
  const lines = result.changes.flatMap(({ service, started, replaced }) => [
    ...started.map((version) => `+ ${service} ${version}`),
    ...replaced.map((version) => `− ${service} ${version}`),
  ]);
  const skipped =
    result.skipped.length > 0
      ? [`Skipped, having no manifest${options.team ? ` in ${options.team}` : ''}: ${result.skipped.join(', ')}.`]
      : [];
  print(options, result, () =>
    withWarnings(lines.length > 0 ? lines : [`The inventory of ${env} was right already.`], skipped),
  );
}
