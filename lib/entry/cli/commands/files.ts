import type { Command } from 'commander'

export function fileCommands(program: Command): void {
  program
    .command('convert')
    .description('print the connectors of a JSON, .properties, YAML or curl file as JSON, offline')
    .argument('<file>', 'the file, or - for standard input')
    .action(async (file: string) => (await import('@/lib/entry/cli/convert')).convert(file))

  program
    .command('backup')
    .description('write the registries, claims, control and history to one file')
    .argument('<file>', 'the backup file')
    .requiredOption('--config <file>', 'the settings file')
    .option('--yes', 'replace the file if it exists')
    .action(async (file: string, options) => (await import('@/lib/entry/cli/backup')).backup(file, options))

  program
    .command('restore')
    .description('fill empty topics from a backup file')
    .argument('<file>', 'the backup file')
    .requiredOption('--config <file>', 'the settings file')
    .option('--yes', 'go on despite warnings')
    .action(async (file: string, options) => (await import('@/lib/entry/cli/backup')).restore(file, options))
}
