import type { Command } from 'commander';

export function addPayloadCommands(_program: Command): void {}
