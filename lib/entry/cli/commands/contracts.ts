import type { Command } from 'commander';
import type { RemoteOptions } from '../connect';
import { collect, declareRemote } from '../declare';
import type { ApplyOptions, ShowOptions } from './contracts/run-contract';

const load = () => import('./contracts/run-contract');

export function addContractCommands(program: Command): void {
  const contract = program.command('contract').description("what a subject promises that its schema can't say");

  declareRemote(contract, 'apply <subject> <file>', {
    description: 'replace the contract with a YAML file; exit 4 while a changed promise waits for sign-off',
    examples: ['contract apply orders-value orders.contract.yaml --author dev@example.com'],
  })
    .option('--reason <text>', 'why, for the history')
    .option('--author <email>', "a person behind the edit, who then can't sign it; may be repeated", collect)
    .action(async (subject: string, file: string, options: ApplyOptions) =>
      (await load()).runApply(subject, file, options),
    );

  declareRemote(contract, 'show <subject>', {
    description: 'print the contract in force, and how it stands against the evidence',
    examples: ['contract show orders-value', 'contract show orders-value --yaml > orders.contract.yaml'],
  })
    .option('--yaml', 'print it as a file that `contract apply` takes')
    .action(async (subject: string, options: ShowOptions) => (await load()).runShow(subject, options));

  declareRemote(contract, 'check <subject>', {
    description: 'exit 3 if the evidence breaks a promise, or 5 if it is missing',
    examples: ['contract check orders-value'],
  }).action(async (subject: string, options: RemoteOptions) => (await load()).runCheck(subject, options));

  declareRemote(contract, 'history <subject>', {
    description: 'list the edits of the contract, newest first',
    examples: ['contract history orders-value'],
  }).action(async (subject: string, options: RemoteOptions) => (await load()).runHistory(subject, options));

  declareRemote(program, 'asyncapi [subject]', {
    description: 'print a subject, or the whole environment, as AsyncAPI 3',
    examples: ['asyncapi > events.asyncapi.yaml', 'asyncapi orders-value --json'],
  }).action(async (subject: string | undefined, options: RemoteOptions) =>
    (await load()).runAsyncApi(subject, options),
  );
}
