import { InvalidArgumentError, type Command } from 'commander'

function parseMilliseconds(text: string): string {
  if (!/^\d+$/.test(text) || BigInt(text) >= 2 ** 63)
    throw new InvalidArgumentError('It is a whole number of milliseconds, below 2^63.')
  return BigInt(text).toString()
}

function parseRatio(text: string): string {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) > 1) throw new InvalidArgumentError('It is a number from 0 to 1.')
  return String(Number(text))
}

export function topicCommands(program: Command): void {
  const topic = program.command('topic').description('inspect any Kafka topic, or make it a compacted one')

  topic
    .command('inspect')
    .description('count keys, superseded records and tombstones, and what compaction would keep')
    .argument('<topic>', 'the topic')
    .requiredOption('--config <file>', 'the settings file')
    .option('--json', 'print JSON')
    .option('--yes', 'has no effect: this command asks nothing')
    .action(async (name: string, options) => (await import('@/lib/entry/cli/topic')).inspect(name, options))

  topic
    .command('compact')
    .description('make a topic compacted, with infinite retention, or copy its connector configs into a registry')
    .argument('<topic>', 'the topic')
    .requiredOption('--config <file>', 'the settings file')
    .option('--yes', 'agree to the plan')
    .option('--into <cluster>', "leave the topic as it is, and copy it into this cluster's empty registry")
    .option('--segment-ms <ms>', 'set segment.ms: the cleaner spares the newest segment', parseMilliseconds)
    .option('--min-cleanable-dirty-ratio <ratio>', 'set min.cleanable.dirty.ratio: lower cleans sooner', parseRatio)
    .option('--delete-retention-ms <ms>', 'set delete.retention.ms: how long tombstones stay', parseMilliseconds)
    .action(async (name: string, options) => (await import('@/lib/entry/cli/topic')).compact(name, options))
}
