import { InvalidArgumentError, Option, type Command } from 'commander'
import { EXPORT_FORMATS } from '@/lib/domain/formats/export-formats'
import { remoteCommand, run } from './remote'

const wholeNumber =
  (most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`Give a number from 1 to ${most}.`)
  }

function position(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text)
  throw new InvalidArgumentError('Give a whole number, 0 or more.')
}

function parseComment(text: string): string {
  if (text.length > 2000) throw new InvalidArgumentError('A comment has at most 2,000 characters.')
  return text
}

const withFilters = (command: Command): Command =>
  command
    .option('--search <words>', 'only those with all these words in their name, team, type or config')
    .option('--team <name>', "only this team's")
    .option('--sync <word>', 'only those with this sync, such as drifted or unmanaged')
    .option('--health <word>', 'only those with this health, such as failed')

const withWait = (command: Command): Command =>
  command
    .option('--wait', 'wait until Kafka Connect has carried it out')
    .addOption(
      new Option('--timeout <seconds>', 'wait at most this long (default: 120)')
        .argParser(wholeNumber(86_400))
        .implies({ wait: true }),
    )

const PATHS = 'files or folders in any import format, or - for standard input'
const TEAM = 'the team that will own new connectors'
const DRY_RUN = 'say what would happen, and save nothing'
const YES = 'agree without being asked'

export function connectorCommands(program: Command): void {
  const onCluster = (name: string, description: string): Command =>
    remoteCommand(program, name, description).option('--cluster <name>', 'the Connect cluster, if there are several')
  const reading = (name: string, description: string): Command =>
    onCluster(name, description).option('--json', 'print JSON')
  const changing = (name: string, description: string): Command =>
    reading(name, description).option('--comment <text>', 'why, for history', parseComment)

  withFilters(reading('list', 'list connectors')).action((options) =>
    run(async () => (await import('@/lib/entry/cli/remote/list')).list(options)),
  )

  reading('get', 'show a connector with its tasks and config')
    .argument('<name>')
    .action((name: string, options) => run(async () => (await import('@/lib/entry/cli/remote/get')).get(name, options)))

  reading('records', "show the latest records of a connector's topics, oldest first")
    .argument('<name>')
    .option('--topic <name>', 'only this topic')
    .option('--partition <number>', 'only this partition', position)
    .addOption(new Option('--offset <number>', 'start at this offset').argParser(position).conflicts('time'))
    .option('--time <time>', 'start at this time: ISO 8601 with a zone, or epoch milliseconds')
    .addOption(
      new Option('--cursor <text>', 'go on from the "older" or "newer" that --json printed').conflicts([
        'topic',
        'partition',
        'offset',
        'time',
      ]),
    )
    .option('--limit <number>', 'how many (default: 50)', wholeNumber(500))
    .option('--follow', 'then print new ones until interrupted; with --json, one record a line')
    .action((name: string, options) =>
      run(async () => (await import('@/lib/entry/cli/remote/records')).records(name, options)),
    )

  reading('diff', 'compare files with the registry; exit with 0 if same, 1 if different, 2 on failure')
    .argument('<paths...>', PATHS)
    .option('--team <name>', TEAM)
    .action((paths: string[], options) =>
      run(async () => (await import('@/lib/entry/cli/remote/apply')).diff(paths, options)),
    )

  withWait(changing('apply', 'create or change the connectors that files declare'))
    .argument('<paths...>', PATHS)
    .option('--team <name>', TEAM)
    .option('--dry-run', DRY_RUN)
    .action((paths: string[], options) =>
      run(async () => (await import('@/lib/entry/cli/remote/apply')).apply(paths, options)),
    )

  withFilters(onCluster('export', 'write connectors to standard output or a folder, secrets hidden'))
    .argument('[names...]', 'default: all that are in the registry')
    .addOption(new Option('--format <name>', 'the format').choices(EXPORT_FORMATS).default('json'))
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .option('--out <folder>', 'write one file per connector there')
    .option('--yes', 'replace files that differ')
    .action((names: string[], options) =>
      run(async () => (await import('@/lib/entry/cli/remote/export')).exportConnectors(names, options)),
    )

  for (const action of ['pause', 'resume', 'stop'] as const) {
    withWait(changing(action, `${action} connectors`))
      .argument('<names...>')
      .action((names: string[], options) =>
        run(async () => (await import('@/lib/entry/cli/remote/operate')).setState(action, names, options)),
      )
  }

  changing('restart', 'restart connectors with their tasks')
    .argument('<names...>')
    .option('--failed', 'only what has failed')
    .action((names: string[], options) =>
      run(async () => (await import('@/lib/entry/cli/remote/operate')).restart(names, options)),
    )

  reading('history', 'show who changed what, newest first')
    .argument('[name]', 'default: every connector')
    .option('--limit <number>', 'only the newest events', wholeNumber(1_000_000))
    .option('--diff', 'show the keys that each event changed')
    .action((name: string | undefined, options) =>
      run(async () => (await import('@/lib/entry/cli/remote/history')).history(name, options)),
    )

  reading(
    'try',
    'run the configs of a file on Kafka Connect without saving them, and show what becomes of their records',
  )
    .argument('<file>', 'in any import format, or - for standard input')
    .option('--team <name>', TEAM)
    .option('--records <file>', "for a sink, values to try in place of its topics', one on each line")
    .action((file: string, options) =>
      run(async () => (await import('@/lib/entry/cli/remote/try')).tryFile(file, options)),
    )

  changing('dead-letters', 'show the records that a sink failed on by cause, download them, or mark them')
    .argument('<name>')
    .addOption(new Option('--status <word>', 'which ones').choices(['open', 'dealt-with', 'all']).default('open'))
    .option('--cause <id>', 'only those of this cause')
    .option('--limit <number>', 'how many records to show', wholeNumber(10_000), 20)
    .option('--download <file>', 'write them whole to a new file as JSON lines, or to standard output for -')
    .option('--mark [ids...]', 'mark these as dealt with, or without ids all')
    .addOption(new Option('--unmark [ids...]', 'take the mark away again').conflicts('mark'))
    .action((name: string, options) =>
      run(async () => (await import('@/lib/entry/cli/remote/dead-letters')).deadLetters(name, options)),
    )

  withWait(changing('rollback', 'give a connector the config of an earlier revision'))
    .argument('<name>')
    .argument('<revision>', 'as history shows it')
    .addOption(
      new Option('--secrets <source>', 'whose literal secrets to use')
        .choices(['current', 'revision'])
        .default('current'),
    )
    .option('--dry-run', DRY_RUN)
    .action((name: string, revision: string, options) =>
      run(async () => (await import('@/lib/entry/cli/remote/rollback')).rollback(name, revision, options)),
    )

  changing('adopt', 'take unmanaged connectors into the registry, without restarting them')
    .argument('[patterns...]', 'names, in which * stands for any characters')
    .option('--team <name>', 'the team that will own them')
    .option('--mapping <file>', 'a CSV, YAML or JSON file of patterns and teams')
    .option('--dry-run', DRY_RUN)
    .action((patterns: string[], options) =>
      run(async () => (await import('@/lib/entry/cli/remote/adopt')).adopt(patterns, options)),
    )

  changing('release', 'take connectors out of the registry, and leave them running')
    .argument('<names...>')
    .option('--yes', YES)
    .action((names: string[], options) =>
      run(async () => (await import('@/lib/entry/cli/remote/operate')).release(names, options)),
    )

  withWait(changing('delete', 'delete a connector, or ask an admin to'))
    .argument('<name>')
    .option('--yes', YES)
    .action((name: string, options) =>
      run(async () => (await import('@/lib/entry/cli/remote/delete')).deleteConnector(name, options)),
    )
}
