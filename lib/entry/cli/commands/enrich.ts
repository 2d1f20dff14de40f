import type { Command } from 'commander'
import { parsePort } from './server'

export function enrichCommand(program: Command): void {
  program
    .command('enrich')
    .description('join each JSON record of a topic with the latest record for its key in a compacted topic')
    .requiredOption('--config <file>', 'the settings file; only its kafka part has to be right')
    .requiredOption('--input <topic>', 'the logs')
    .requiredOption('--table <topic>', 'the compacted topic to look keys up in')
    .requiredOption('--on <path>', "the field of a log that holds the table's key, such as user.id")
    .requiredOption('--as <name>', 'the top-level field to add')
    .requiredOption('--output <topic>', 'where the logs go; it is created if missing')
    .option('--fields <paths>', 'attach only these, such as name,address.city (default: the whole value)')
    .option('--group <id>', 'the consumer group (default: <topicPrefix>.enrich.<input>.<output>)')
    .option('--dead-letter <topic>', 'where bad logs go (default: <output>.dead-letter)')
    .option('--port <number>', 'serve /metrics, /healthz and /readyz on this port', parsePort)
    .option('--listen <host>', 'the address for --port', '127.0.0.1')
    .option('--verbose', 'also log each retry')
    .action(async (options) => (await import('@/lib/entry/cli/enrich')).enrich(options))
}
