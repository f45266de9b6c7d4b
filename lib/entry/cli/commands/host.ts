import { InvalidArgumentError, Option, type Command } from 'commander';
import { ROLES, SCOPES } from '@/lib/domain/access/permissions';
import { collect, commaList, declare } from '../declare';
import type { PersonOptions, TokenOptions } from './host/run-accounts';
import type { DemoOptions } from './host/run-demo';
import type { ServeOptions } from './host/run-serve';
import type { StoreOptions } from './host/store-location';

const data = () =>
  new Option('--data <dir>', 'the folder of the embedded database, unless DATABASE_URL is set')
    .env('READERSHIP_DATA')
    .default('.readership');

const port = () => new Option('--port <n>', 'the port to listen on').argParser(parsePort).default(3000);

function parsePort(value: string): number {
  if (/^\d+$/.test(value) && Number(value) < 65_536) return Number(value);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function withConfig(command: Command): Command {
  return command
    .addOption(
      new Option('--config <file>', 'the configuration (default: readership.yaml)').conflicts(['registry', 'brokers']),
    )
    .option('--registry <url>', 'a schema registry, in place of a configuration file')
    .option('--brokers <list>', 'its Kafka brokers, as host:port with commas between', commaList);
}

export function addHostCommands(program: Command): void {
  const serve = declare(program, 'serve', {
    description: 'run the web app and its worker',
    examples: ['serve --registry http://localhost:8081 --brokers localhost:9092', 'serve --config readership.yaml'],
  });
  withConfig(serve)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(port())
    .addOption(data())
    .action(async (options: ServeOptions) => (await import('./host/run-serve')).runServe(options));

  declare(program, 'demo', { description: 'run a sample company in a throw-away store', examples: ['demo --open'] })
    .addOption(port())
    .option('--open', 'open it in a browser')
    .action(async (options: DemoOptions) => (await import('./host/run-demo')).runDemo(options));

  const worker = declare(program, 'worker', {
    description: 'run a worker alone, on the PostgreSQL at DATABASE_URL',
    examples: ['worker --config readership.yaml'],
  });
  withConfig(worker).action(async (options: ServeOptions) => (await import('./host/run-serve')).runWorker(options));

  const doctor = declare(program, 'doctor', {
    description: 'try each configured connection and permission; exit 5 if one fails',
    examples: ['doctor --config readership.yaml'],
  });
  withConfig(doctor)
    .addOption(data())
    .action(async (options: ServeOptions) => (await import('./host/run-doctor')).runDoctor(options));

  declare(program, 'editor-schema <file>', {
    description: 'print the JSON Schema of a configuration, manifest or contract file',
    examples: ['editor-schema manifest > manifest.schema.json'],
  }).action(async (file: string) => (await import('./host/run-editor-schema')).runEditorSchema(file));

  declare(program, 'dump <file>', {
    description: 'write the whole store to one file, while it runs',
    examples: ['dump backup.db'],
  })
    .addOption(data())
    .action(async (file: string, options: StoreOptions) => (await import('./host/run-dump')).runDump(file, options));
  declare(program, 'restore <file>', {
    description: 'fill an empty store, of either kind, from a dump',
    examples: ['restore backup.db --data restored'],
  })
    .addOption(data())
    .action(async (file: string, options: StoreOptions) => (await import('./host/run-dump')).runRestore(file, options));

  const accounts = () => import('./host/run-accounts');
  const user = program.command('user').description('create an account, or reset its password');
  declare(user, 'create <email>', {
    description: 'create an account',
    examples: ['user create approver@example.com --role approver --team payments --password-stdin'],
  })
    .addOption(new Option('--role <role>', 'approvers and admins can sign').choices(ROLES).makeOptionMandatory())
    .option('--team <name>', 'a team to join; may be repeated', collect)
    .requiredOption('--password-stdin', 'read the password from standard input')
    .addOption(data())
    .action(async (email: string, options: PersonOptions) => (await accounts()).runCreatePerson(email, options));
  declare(user, 'reset-password <email>', {
    description: "set a person's password, and end their sessions",
    examples: ['user reset-password approver@example.com --password-stdin'],
  })
    .requiredOption('--password-stdin', 'read the password from standard input')
    .addOption(data())
    .action(async (email: string, options: PersonOptions) => (await accounts()).runResetPassword(email, options));

  declare(program.command('token').description('create an API token'), 'create <name>', {
    description: 'print a new API token',
    examples: ['token create setup', 'token create payments-ci --scope check,inventory --team payments --days 90'],
  })
    .option('--scope <list>', `of ${SCOPES.join(', ')} (default: admin)`, commaList)
    .option('--team <name>', "let it record only this team's services")
    .option('--days <n>', 'let it expire after this many days')
    .addOption(data())
    .action(async (name: string, options: TokenOptions) => (await accounts()).runCreateToken(name, options));
}
