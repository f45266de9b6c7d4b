import { Option, type Command } from 'commander';
import { GROUP_STANDINGS } from '@/lib/domain/inventory/group-standing';
import type { RemoteOptions } from '../connect';
import { commaList, declare, declareRemote } from '../declare';
import type { DeploymentOptions, RunningOptions, VersionOptions } from './inventory/run-deployments';
import type { ClaimOptions, ReasonOptions } from './inventory/run-groups';
import type { InitOptions } from './inventory/run-init';
import type { ListOptions } from './inventory/run-lists';
import type { ScanOptions } from './inventory/run-scan';

const MANIFEST = ['--manifest <file>', 'the manifest (default: readership.service.yaml)'] as const;
const VERSION = ['--version <version>', "the service's version: a tag, a commit, any name"] as const;
const SERVICE = ['--service <name>', 'a service that has published the version, in place of its manifest'] as const;

export function addInventoryCommands(program: Command): void {
  addDeploymentCommands(program);
  addGroupCommands(program);
  addListCommands(program);
  addRepositoryCommands(program);
}

function addListCommands(program: Command): void {
  const load = () => import('./inventory/run-lists');

  declareRemote(program, 'services [service]', {
    description: 'list the services, or show what one reads and writes',
    examples: ['services --team payments', 'services billing'],
  })
    .option('--team <team>', "only this team's")
    .action(async (service: string | undefined, options: ListOptions) =>
      service === undefined ? (await load()).runServices(options) : (await load()).runService(service, options),
    );

  declareRemote(program, 'groups', {
    description: 'list the groups that the logs have, and who answers for each',
    examples: ['groups --standing unclaimed'],
  })
    .addOption(new Option('--standing <standing>', 'only these').choices(GROUP_STANDINGS))
    .action(async (options: ListOptions) => (await load()).runGroups(options));

  declareRemote(program, 'disagreements [service]', {
    description: 'list where what is declared and what is seen differ',
    examples: ['disagreements', 'disagreements billing'],
  }).action(async (service: string | undefined, options: RemoteOptions) =>
    (await load()).runDisagreements(service, options),
  );
}

function addDeploymentCommands(program: Command): void {
  const load = () => import('./inventory/run-deployments');

  declareRemote(program, 'publish', {
    description: "send a service version's manifest, for every environment",
    examples: ['publish --version 1.4.2'],
  })
    .requiredOption(...VERSION)
    .option(...MANIFEST)
    .action(async (options: VersionOptions) => (await load()).runPublish(options));

  declareRemote(program, 'record-deployment', {
    description: 'record that a service version now runs',
    examples: ['record-deployment --version 1.4.2', 'record-deployment --service billing --version 1.5.0 --alongside'],
  })
    .requiredOption(...VERSION)
    .option(...MANIFEST)
    .option(...SERVICE)
    .option('--alongside', 'the versions that run now keep running, as beside a canary')
    .action(async (options: DeploymentOptions) => (await load()).runRecordDeployment(options));

  declareRemote(program, 'record-undeployment', {
    description: "record that a version, or all of a service's, no longer runs",
    examples: ['record-undeployment --version 1.4.2', 'record-undeployment --service billing'],
  })
    .option(...VERSION)
    .option(...MANIFEST)
    .option(...SERVICE)
    .action(async (options: Partial<VersionOptions>) => (await load()).runRecordUndeployment(options));

  declareRemote(program, 'record-running <file>', {
    description: 'state all that runs now, from a YAML or JSON list of { service, version }',
    examples: ['record-running running.yaml', 'record-running running.json --team payments'],
  })
    .option('--team <team>', "the list holds only this team's services")
    .action(async (file: string, options: RunningOptions) => (await load()).runRecordRunning(file, options));
}

function addGroupCommands(program: Command): void {
  const load = () => import('./inventory/run-groups');

  declareRemote(program, 'claim <groups...>', {
    description: 'tie a group to a service without a manifest',
    examples: [
      'claim nightly-export --service exporter --team data --uses order_id,lines.sku',
      "claim mirror --service mirror --subject orders-value --uses ''",
    ],
  })
    .requiredOption('--service <name>', 'the service that runs it')
    .option('--team <team>', 'the team that owns the service')
    .option('--uses <fields>', "the field paths that it uses, with commas; '' for none", commaList)
    .option('--subject <subject>', 'the subject that --uses speaks of, where the group reads several')
    .action(async (groups: string[], options: ClaimOptions) => (await load()).runClaim(groups, options));

  declareRemote(program, 'retire <groups...>', {
    description: 'vouch that a group is gone, until it next joins or commits',
    examples: ['retire old-export --reason "Switched off in March"'],
  })
    .requiredOption('--reason <text>', 'how you know')
    .action(async (groups: string[], options: ReasonOptions) => (await load()).runRetire(groups, options));

  declareRemote(program, 'release <groups...>', {
    description: "take back a group's claim or retirement",
    examples: ['release nightly-export'],
  }).action(async (groups: string[], options: RemoteOptions) => (await load()).runRelease(groups, options));

  declareRemote(program, 'confirm-unread <subject>', {
    description: 'confirm, as its owner, that nobody reads a subject',
    examples: ['confirm-unread drafts-value --reason "Not launched yet"', 'confirm-unread drafts-value --withdraw'],
  })
    .option('--reason <text>', 'how you know')
    .option('--withdraw', 'take the confirmation back')
    .action(async (subject: string, options: Partial<ReasonOptions>) =>
      (await load()).runConfirmUnread(subject, options),
    );
}

function addRepositoryCommands(program: Command): void {
  declare(program, 'init [dir]', {
    description: "draft a manifest from a repository's code",
    examples: ['init', 'init services/billing --team payments'],
  })
    .option('--service <name>', "the service's name (default: the package's, or the folder's)")
    .option('--team <team>', 'the team that owns it (default: from CODEOWNERS)')
    .option('--force', 'overwrite the manifest that is there')
    .action(async (dir: string | undefined, options: InitOptions) =>
      (await import('./inventory/run-init')).runInit(dir ?? '.', options),
    );

  declareRemote(program, 'scan [dir]', {
    description: "list where code mentions a subject's fields",
    examples: ['scan src', 'scan src --subject orders-value', 'scan . --schema order-placed.avsc --field total_cents'],
  })
    .option('--subject <subject>', 'take the fields from every version of this subject, on the server')
    .option('--schema <file>', 'take the fields from this schema file, with no server')
    .option('--manifest <file>', 'take them from what this manifest reads (default: readership.service.yaml)')
    .option('--field <paths>', 'only these fields, with every mention of each, as for a rename', commaList)
    .action(async (dir: string | undefined, options: ScanOptions) =>
      (await import('./inventory/run-scan')).runScan(dir ?? '.', options),
    );
}
