import { adoptionRoutes } from '@/lib/contract/routes/adoption'
import type { Adopt, Adopted } from '@/lib/contract/schemas/adoption'
import { decode } from '@/lib/domain/formats/decode'
import { FormatError } from '@/lib/domain/formats/notes'
import { readInput } from '@/lib/entry/cli/read-input'
import { note, print, printJson } from '@/lib/entry/cli/terminal'
import { ruleFinder } from '@/lib/services/adoption/mapping'
import { EXIT, type ExitCode } from './exit-codes'
import { describeRefusal, Failure, isFailure, writing } from './failure'
import { table } from './layout'
import { judgeResults } from './operate'
import { fetchConnectors, openCluster, type RemoteOptions } from './session'

interface AdoptOptions extends RemoteOptions {
  team?: string
  mapping?: string
  dryRun?: boolean
}

const WORDS: Partial<Record<Adopted['outcome'], string>> = { ready: 'to adopt', done: 'adopted' }
const TIMEOUT_MS = 240_000

async function readMapping(file: string): Promise<string> {
  try {
    return decode(await readInput(file))
  } catch (error) {
    throw error instanceof FormatError ? new Failure('unreadable', `${file}: ${error.message}`) : error
  }
}

export async function adopt(patterns: string[], options: AdoptOptions): Promise<ExitCode> {
  const { team, mapping: file, dryRun, comment } = options
  if (patterns.length > 0 && team === undefined) throw new Failure('usage', 'Give --team, which will own them.')
  if (patterns.length === 0 && (file === undefined || team !== undefined))
    throw new Failure('usage', 'Give names or patterns with --team, or a file with --mapping.')
  const body: Adopt = {
    rules: team === undefined ? [] : [...new Set(patterns)].map((pattern) => ({ pattern, team })),
    mapping: file === undefined ? undefined : await readMapping(file),
    dryRun,
    comment,
  }
  const { client, cluster } = await openCluster(options)
  const call = client
    .call(adoptionRoutes.adoptConnectors, { params: { cluster }, body }, { timeoutMs: TIMEOUT_MS })
    .catch((error: unknown) => {
      if (!isFailure(error) || !error.facts.errors?.some(({ key }) => key.startsWith('line '))) throw error
      throw new Failure(error.code, `${file}: ${describeRefusal(error.message, error.facts.errors)}`)
    })
  const { items, unusedPatterns } = await (dryRun ? call : writing(call))

  if (options.json) printJson({ items, unusedPatterns })
  else if (items.length > 0) {
    const rows = items.map((item) => [
      item.name,
      WORDS[item.outcome] ?? item.outcome,
      item.team,
      item.sealedKeys.join(', '),
    ])
    print(table([['NAME', 'RESULT', 'TEAM', 'SEALED KEYS'], ...rows]))
  }
  for (const { name, violations } of items)
    note(violations.map(({ key, message }) => `warning: ${name}: ${key}: ${message}`))
  // A mapping file may well cover more than this cluster has left, and a second run finds its connectors adopted.
  const unused = unusedPatterns.filter((pattern) => patterns.includes(pattern))
  const owned = unused.length > 0 ? await fetchConnectors(client, { cluster, team }) : []
  const missed = unused.filter((pattern) => {
    const ruleFor = ruleFinder([{ pattern, team: team! }])
    return !owned.some(({ name }) => ruleFor(name))
  })
  for (const pattern of unusedPatterns) {
    if (unused.includes(pattern) && !missed.includes(pattern)) note(`${pattern}: Managed for ${team} already.`)
    else note(`${missed.includes(pattern) ? 'error' : 'warning'}: ${pattern}: No unmanaged connector matches.`)
  }
  return judgeResults(items) || (missed.length > 0 ? EXIT.failed : EXIT.done)
}
