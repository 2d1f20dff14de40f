import pLimit from 'p-limit'
import { MAX_ATOMIC, type Batch, type BatchItem } from '@/lib/connector/batch'
import type { Caller } from '@/lib/connector/caller'
import { isProblem, Problem } from '@/lib/connector/problem'
import { isStoreError } from '@/prisma-free-state/errors'
import { clusterOf, type App } from './app'
import { decideSave, type DecidedSave, type Save } from './decide-save'
import { explain } from './explain'
import { catchUp, change, commitAll, lostRace, readCurrent, type Current } from './write'

const VALIDATIONS_AT_ONCE = 8
/** Writes that are queued together share transactions, and all must be confirmed within the writer's deadline. */
const WRITES_AT_ONCE = 250

type Entry = Batch['connectors'][number]

const NOTHING = { revision: null, request: null, message: null, errors: [], warnings: [], changes: [] }

function saveOf({ config, team, state, revision }: Entry, comment: string | undefined): Save {
  const precondition = revision === null ? { ifNoneMatch: '*' as const } : revision ? { ifMatch: [revision] } : {}
  return { config, team, state, comment, ...precondition }
}

function refusal(name: string, error: unknown): BatchItem {
  if (isStoreError(error, 'unavailable')) {
    return { ...NOTHING, name, outcome: 'unknown', message: 'Kafka did not confirm the write in time.' }
  }
  if (!isProblem(error) && !isStoreError(error)) throw error
  return { ...NOTHING, name, outcome: 'refused', message: error.message, errors: isProblem(error) ? error.errors : [] }
}

function report(app: App, decided: DecidedSave, dryRun: boolean): BatchItem {
  const { outcome, current, prepared, revision, request, messages } = decided
  return {
    ...NOTHING,
    ...(prepared && explain(app, current, prepared)),
    name: current.place.name,
    outcome,
    revision: dryRun || !revision ? (current.connector?.revision ?? null) : revision.revision,
    request: dryRun && messages.length > 0 ? null : (request?.id ?? null),
  }
}

/** Saves many connectors of one cluster, each judged exactly as a single save is. Answers in the order given. */
export async function saveBatch(app: App, caller: Caller, cluster: string, batch: Batch): Promise<BatchItem[]> {
  const { connectors, dryRun = false, atomic = false, comment } = batch
  if (atomic && connectors.length > MAX_ATOMIC) {
    throw new Problem('too-large', `An atomic batch has at most ${MAX_ATOMIC} connectors.`)
  }
  await catchUp(app, clusterOf(app, cluster))

  const counts = new Map<string, number>()
  for (const { name } of connectors) counts.set(name, (counts.get(name) ?? 0) + 1)
  const decide = async (entry: Entry, current?: Current): Promise<DecidedSave> => {
    if (counts.get(entry.name)! > 1) throw new Problem('invalid', 'Another connector in this batch has the same name.')
    return decideSave(app, caller, current ?? readCurrent(app, { cluster, name: entry.name }), {
      ...saveOf(entry, comment),
      batch: connectors,
    })
  }

  const validate = pLimit(VALIDATIONS_AT_ONCE)
  const judged = await Promise.all(
    connectors.map((entry) => validate(() => decide(entry).catch((error: unknown) => refusal(entry.name, error)))),
  )
  const items = judged.map((each) => ('current' in each ? report(app, each, dryRun) : each))
  const writes = judged.flatMap((each, index) =>
    'current' in each && each.messages.length > 0 ? [{ each, index }] : [],
  )
  if (dryRun || writes.length === 0) return items

  if (atomic) {
    const refused = items.find(({ outcome }) => outcome === 'refused')
    const unsaved = new Problem('conflict', `Not saved, since "${refused?.name}" was refused.`)
    if (refused) return items.map((item) => (item.outcome === 'refused' ? item : refusal(item.name, unsaved)))
    await commitAll(
      app,
      writes.map(({ each }) => each),
    )
    return items
  }

  let kafkaDown = false
  const commitOne = async (decided: DecidedSave, index: number): Promise<void> => {
    if (kafkaDown) throw new Problem('unavailable', 'Not saved, since Kafka does not answer.')
    await commitAll(app, [decided]).catch(async (error: unknown) => {
      if (!lostRace(error)) throw error
      await change(app, decided.current.place, async (current) => {
        const again = await decide(connectors[index]!, current)
        await commitAll(app, [again])
        items[index] = report(app, again, false)
      })
    })
  }
  const write = pLimit(WRITES_AT_ONCE)
  await Promise.all(
    writes.map(({ each, index }) =>
      write(() =>
        commitOne(each, index).catch((error: unknown) => {
          kafkaDown ||= isStoreError(error, 'unavailable')
          items[index] = refusal(each.current.place.name, error)
        }),
      ),
    ),
  )
  return items
}
