import { Option, type Command } from 'commander';
import { declareRemote } from '../declare';
import type { TopicOptions, TopicsOptions } from './topics/run-lists';
import type { RetainedOptions } from './topics/run-retained';

const SOURCE = ['--source <log>', 'the log, where several hold a topic of this name'] as const;

export function addTopicCommands(program: Command): void {
  declareRemote(program, 'retained <topic>', {
    description: 'show which versions a topic retains, at which offsets, and where each group stands',
    examples: ['retained orders', 'retained orders --keys --json', 'retained orders --by time --group billing'],
  })
    .option('--keys', 'look at keys in place of values')
    .addOption(new Option('--by <axis>', 'what the bars measure').choices(['offset', 'time']).default('offset'))
    .option('--group <name>', 'mark this group alone on the bars')
    .option(...SOURCE)
    .action(async (topic: string, options: RetainedOptions) =>
      (await import('./topics/run-retained')).runRetained(topic, options),
    );

  declareRemote(program, 'topics', {
    description: 'list the topics, with the versions that each retains',
    examples: ['topics', 'topics --only poison', 'topics --search orders --json'],
  })
    .option('--search <text>', 'part of the name of a topic or of its subject')
    .addOption(
      new Option('--only <kind>', 'keep only these').choices(['poison', 'unread', 'unreadable', 'no-registry']),
    )
    .action(async (options: TopicsOptions) => (await import('./topics/run-lists')).runTopics(options));

  declareRemote(program, 'poison <topic>', {
    description: "list a topic's poison records, and the groups that will meet them",
    examples: ['poison orders'],
  })
    .option(...SOURCE)
    .action(async (topic: string, options: TopicOptions) =>
      (await import('./topics/run-lists')).runPoison(topic, options),
    );

  declareRemote(program, 'queues <exchange>', {
    description: 'list the queues that an exchange feeds, with their backlogs and dead letters',
    examples: ['queues orders'],
  })
    .option(...SOURCE)
    .action(async (topic: string, options: TopicOptions) =>
      (await import('./topics/run-queues')).runQueues(topic, options),
    );

  declareRemote(program, 'dead-letters <topic>', {
    description: "show where each of a topic's readers sends what it can't handle",
    examples: ['dead-letters orders'],
  }).action(async (topic: string, options: TopicOptions) =>
    (await import('./topics/run-lists')).runDeadLetters(topic, options),
  );
}
