import { InvalidArgumentError, Option, type Command } from 'commander'

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > 65535) {
    throw new InvalidArgumentError('A port is a number from 1 to 65535.')
  }
  return Number(text)
}

export function serverCommands(program: Command): void {
  program
    .command('serve')
    .description('run Patchbay against your own Kafka, Kafka Connect and identity provider')
    .requiredOption('--config <file>', 'the settings file')
    .addOption(new Option('--only <part>', 'run one half only').choices(['web', 'worker']))
    .option('--port <number>', "the port to listen on (default: the one in the settings' url, or 3000)", parsePort)
    .action(async (options) => (await import('@/lib/entry/server/serve')).serve(options))

  program
    .command('demo')
    .description('run Kafka, Kafka Connect, an OpenID provider and Patchbay, all on loopback')
    .option('--port <number>', 'the port of the web app (default: 3000, or the next free one)', parsePort)
    .option('--data <dir>', 'where the demo keeps its data')
    .option('--prod', 'add a second Kafka Connect cluster, prod, whose changes wait for review')
    .option('--plugins <dir>', 'add your own plugins: a folder with one folder of JARs, or one JAR, for each')
    .action(async (options) => (await import('@/lib/entry/cli/demo')).demo(options))

  program
    .command('doctor')
    .description('check the settings, services and topics, and change nothing; exits with 1 on danger')
    .requiredOption('--config <file>', 'the settings file')
    .option('--json', 'print the findings as JSON')
    .option('--yes', 'has no effect: this command asks nothing')
    .action(async (options) => (await import('@/lib/entry/cli/doctor')).doctor(options))
}
