import { Command, InvalidArgumentError, Option } from 'commander'
import manifest from '@/package.json'

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > 65535) {
    throw new InvalidArgumentError('A port is a number from 1 to 65535.')
  }
  return Number(text)
}

const program = new Command('patchbay').description(manifest.description).version(manifest.version)

// Each command loads its own code, so that none pays for another's start-up.
program
  .command('serve')
  .description('run Patchbay against your own Kafka, Kafka Connect and identity provider')
  .requiredOption('--config <file>', 'the settings file')
  .addOption(new Option('--only <part>', 'run one half only').choices(['web', 'worker']))
  .option('--port <number>', "the port to listen on (default: the one in the settings' url, or 3000)", parsePort)
  .action(async (options) => (await import('./serve')).serve(options))

program
  .command('demo')
  .description('run Kafka, Kafka Connect, an OpenID provider and Patchbay, all on loopback')
  .option('--port <number>', 'the port of the web app (default: 3000, or the next free one)', parsePort)
  .option('--data <dir>', 'where the demo keeps its data')
  .action(async (options) => (await import('./demo')).demo(options))

program
  .command('convert')
  .description('print the connectors of a JSON, .properties, YAML or curl file as JSON, offline')
  .argument('<file>', 'the file, or - for standard input')
  .action(async (file: string) => (await import('./convert')).convert(file))

program
  .command('backup')
  .description('write the registries, claims, control and history to one file')
  .argument('<file>', 'the backup file')
  .requiredOption('--config <file>', 'the settings file')
  .option('--yes', 'replace the file if it exists')
  .action(async (file: string, options) => (await import('./backup')).backup(file, options))

program
  .command('restore')
  .description('fill empty topics from a backup file')
  .argument('<file>', 'the backup file')
  .requiredOption('--config <file>', 'the settings file')
  .option('--yes', 'go on despite warnings')
  .action(async (file: string, options) => (await import('./backup')).restore(file, options))

try {
  await program.parseAsync()
} catch (error) {
  // An error with a code was foreseen, and its message says it all. Any other is a bug, and its stack is wanted.
  console.error(error instanceof Error && 'code' in error ? `patchbay: ${error.message}` : error)
  process.exit(1)
}
