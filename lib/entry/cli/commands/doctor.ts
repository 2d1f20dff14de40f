import type { Command } from 'commander'

export function doctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the settings, services and topics, and change nothing; exits with 1 on danger')
    .requiredOption('--config <file>', 'the settings file')
    .option('--json', 'print the findings as JSON')
    .option('--yes', 'has no effect: this command asks nothing')
    .action(async (options) => (await import('@/lib/entry/cli/doctor')).doctor(options))
}
