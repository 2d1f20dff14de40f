import { printable } from '@/lib/base/text'
import { runRoutes } from '@/lib/contract/routes/runs'
import { TRIAL_SECONDS, type Trial, type TrialRecord } from '@/lib/contract/schemas/trial'
import { readInput } from '@/lib/entry/cli/read-input'
import { note, print, printJson, progress } from '@/lib/entry/cli/terminal'
import { readDeclarations } from './declarations'
import { EXIT, type ExitCode } from './exit-codes'
import { Failure } from './failure'
import { table } from './layout'
import { keyOf, openCluster, type RemoteOptions } from './session'

const SPARE_MS = 15_000

interface TryOptions extends RemoteOptions {
  team?: string
  records?: string
}

function recordLines({
  topic,
  partition,
  offset,
  outcome,
  failedAt,
  droppedAt,
  message,
  value,
  steps,
}: TrialRecord): string[] {
  const place =
    partition === null ? `Record ${offset + 1}${topic ? `, ${topic}` : ''}` : `${topic}/${partition}@${offset}`
  const rows = steps.length > 0 ? steps.map((step) => [step.step, step.value ?? step.note]) : [['value', value]]
  const at = failedAt ?? droppedAt
  return [
    printable(`${place}: ${outcome}${at ? ` at ${at}` : ''}`),
    ...table([...rows, ...(at && message ? [[at, message]] : [])]).map((line) => `  ${line}`),
  ]
}

function show(name: string, { checks, records, withheld, notes }: Trial): void {
  print([
    `Trial of ${name}:`,
    ...table(checks.map((check) => [check.result, check.name, check.message])),
    ...records.flatMap((record) => ['', ...recordLines(record)]),
  ])
  note([...(withheld ? [`Content is hidden. ${withheld}`] : []), ...notes])
}

async function readValues(file: string): Promise<{ value: string }[]> {
  const lines = new TextDecoder().decode(await readInput(file)).split(/\r?\n/)
  return lines.filter((line) => line.trim()).map((value) => ({ value }))
}

/** Tries each connector that a file declares, one after another. Ending the command cancels the trial. */
export async function tryFile(file: string, options: TryOptions): Promise<ExitCode> {
  const { connectors, warnings, errors } = await readDeclarations([file])
  note(warnings.map((each) => `warning: ${each.file}: ${each.message}`))
  if (errors[0]) throw new Failure('usage', errors.map((each) => `${each.file}: ${each.message}`).join(' '))
  const records = options.records === undefined ? undefined : await readValues(options.records)
  const session = await openCluster(options)
  const trials: (Trial & { name: string })[] = []
  for (const { name, config } of connectors) {
    progress(`Trying ${name}.`)
    const input = { params: keyOf(session, name), body: { config, team: options.team, records } }
    const trial = await session.client.call(runRoutes.tryConnector, input, {
      timeoutMs: TRIAL_SECONDS * 1000 + SPARE_MS,
    })
    trials.push({ name, ...trial })
    if (!options.json) show(name, trial)
  }
  if (options.json) printJson({ items: trials })
  return trials.some(({ checks }) => checks.some(({ result }) => result === 'failed')) ? EXIT.differs : EXIT.done
}
