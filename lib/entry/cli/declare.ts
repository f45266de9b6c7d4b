import { Option, type Command } from 'commander';

interface About {
  description: string;
  /** Whole command lines, less the program's name. */
  examples: readonly string[];
}

/** A command with `--json` and examples. `usage` is its name and arguments: `blockers <subject> <field>`. */
export function declare(parent: Command, usage: string, { description, examples }: About): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--json', 'print one JSON value')
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  readership ${example}`).join('\n')}`);
}

/** The same, for a command that asks a server about one environment. */
export function declareRemote(parent: Command, usage: string, about: About): Command {
  const env = new Option('--env <name>', 'the environment, where the server has several').env('READERSHIP_ENV');
  return declare(parent, usage, about).addOption(env);
}

/** For an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** For an option that takes a list with commas, and may be repeated. */
export function commaList(value: string, earlier: readonly string[] = []): string[] {
  const items = value.match(/(?:`[^`]*`|[^,])+/g) ?? [];
  return [...earlier, ...items.map((item) => item.trim()).filter((item) => item !== '')];
}
