import pLimit from 'p-limit'
import { groupBy } from '@/lib/base/group-by'
import { isLostRace, isProblem, Problem } from '@/lib/base/problem'
import { mapInTurns, shareTurn, within } from '@/lib/base/time'
import { MAX_ATOMIC, type Batch, type BatchItem, type BatchResult } from '@/lib/contract/schemas/batch'
import type { Caller } from '@/lib/domain/access/caller'
import type { Config } from '@/lib/domain/connector/config'
import { sumUsage, type Usage } from '@/lib/domain/policy/usage'
import { hideSecrets } from '@/lib/domain/secrets/secrets'
import { clusterOf, type App } from '@/lib/services/app'
import { warnOfReplacing } from '@/lib/services/requests/dropped-changes'
import { asFieldError, type EarlierUsage } from '@/lib/services/save/apply-policy'
import { decideSave, type DecidedSave } from '@/lib/services/save/decide'
import { previewSave } from '@/lib/services/save/preview'
import { atRevision, catchUp, change, commitAll, readCurrent, type Current } from '@/lib/services/write/commit'
import { isStoreError } from '@/prisma-free-state/errors'

const VALIDATIONS_AT_ONCE = 8
/** A validation that waits for an address then makes room for the next, so that such waits do not add up. */
const VALIDATION_TURN_MS = 8000
/** Writes that are queued together share transactions, and all must be confirmed within the writer's deadline. */
const WRITES_AT_ONCE = 250

type BatchInput = Batch['connectors'][number]

const NOTHING = { revision: null, request: null, message: null, errors: [], warnings: [], changes: [] }

function refusal(name: string, error: unknown): BatchItem {
  if (isStoreError(error, 'unavailable')) {
    return { ...NOTHING, name, outcome: 'unknown', message: 'Kafka did not confirm the write in time.' }
  }
  if (!isProblem(error) && !isStoreError(error)) throw error
  return { ...NOTHING, name, outcome: 'refused', message: error.message, errors: isProblem(error) ? error.errors : [] }
}

function report(
  app: App,
  caller: Caller,
  decided: DecidedSave,
  dryRun: boolean,
  batch: ReadonlyMap<string, Config>,
): BatchItem {
  const { outcome, current, prepared, revision, request, messages } = decided
  const { changes, warnings } = prepared ? previewSave(app, current, prepared, batch) : NOTHING
  const reviewReasons = prepared && outcome === 'requested' ? prepared.reviewReasons.map(asFieldError) : []
  const replaced = prepared ? warnOfReplacing(app, caller, current, prepared) : []
  return {
    ...NOTHING,
    changes,
    warnings: [...replaced, ...reviewReasons, ...warnings],
    name: current.connectorKey.name,
    outcome,
    revision: dryRun || !revision ? (current.connector?.revision ?? null) : revision.revision,
    request: dryRun && messages.length > 0 ? null : (request?.id ?? null),
  }
}

/**
 * Only an entry that is saved takes or frees room, so quotas come last and go in the batch's order. An entry that no
 * longer fits is judged again. Returns what the batch changes.
 */
async function applyQuotas(
  judged: (DecidedSave | BatchItem)[],
  start: Usage[],
  judgeAgain: (index: number, earlier: Usage[]) => Promise<DecidedSave | BatchItem>,
): Promise<Usage[]> {
  let usage = start
  for (const [index, first] of judged.entries()) {
    if (!('current' in first) || !first.prepared?.quota) continue
    await shareTurn()
    const last = (judged[index] = first.prepared.quota.fits(usage) ? first : await judgeAgain(index, usage))
    if ('current' in last && last.quota) usage = sumUsage([...usage, ...last.quota.change])
  }
  return usage
}

/** Saves many connectors of one cluster, each judged exactly as a single save is. Answers in the order given. */
export async function saveBatch(app: App, caller: Caller, cluster: string, batch: Batch): Promise<BatchResult> {
  const { connectors, dryRun = false, atomic = false, comment } = batch
  if (atomic && connectors.length > MAX_ATOMIC) {
    throw new Problem('too-large', `An atomic batch has at most ${MAX_ATOMIC} connectors.`)
  }
  if (batch.usage && !dryRun) throw new Problem('invalid', 'Only a dry run takes "usage".')
  await catchUp(app, clusterOf(app, cluster))

  const byName = groupBy(connectors, ({ name }) => name)
  const decide = async (entry: BatchInput, earlier: EarlierUsage, current?: Current): Promise<DecidedSave> => {
    const { name, config, markedSecret, team, state, revision } = entry
    if (byName.get(name)!.length > 1) throw new Problem('invalid', 'Another connector in this batch has the same name.')
    const save = { config, markedSecret, team, state, comment, earlier, ...atRevision(revision) }
    return decideSave(app, caller, current ?? readCurrent(app, { cluster, name }), save)
  }

  const judge = (entry: BatchInput, earlier: EarlierUsage): Promise<DecidedSave | BatchItem> =>
    decide(entry, earlier).catch((error: unknown) => refusal(entry.name, error))

  const validate = pLimit(VALIDATIONS_AT_ONCE)
  const judged = await Promise.all(
    connectors.map(async (entry) => {
      const { decision } = await validate(async () => {
        await shareTurn()
        const decision = judge(entry, 'undecided')
        await within(decision, VALIDATION_TURN_MS)
        return { decision }
      })
      return decision
    }),
  )
  const usage = await applyQuotas(judged, batch.usage ?? [], (index, earlier) => judge(connectors[index]!, earlier))
  const shown = new Map<string, Config>()
  for (const each of judged) {
    await shareTurn()
    if ('current' in each && each.prepared)
      shown.set(each.current.connectorKey.name, hideSecrets(each.prepared.after, each.prepared.secretKeys))
  }
  const items = await mapInTurns(judged, (each) =>
    'current' in each ? report(app, caller, each, dryRun, shown) : each,
  )
  const writes = judged.flatMap((each, index) =>
    'current' in each && each.messages.length > 0 ? [{ each, index }] : [],
  )
  if (dryRun) return usage.length > 0 ? { items, usage } : { items }
  if (writes.length === 0) return { items }

  if (atomic) {
    const refused = items.find(({ outcome }) => outcome === 'refused')
    const unsaved = new Problem('conflict', `Not saved, since "${refused?.name}" was refused.`)
    if (refused)
      return { items: items.map((item) => (item.outcome === 'refused' ? item : refusal(item.name, unsaved))) }
    await commitAll(
      app,
      writes.map(({ each }) => each),
    )
    return { items }
  }

  let kafkaDown = false
  const commitOne = async (decided: DecidedSave, index: number): Promise<void> => {
    await shareTurn()
    if (kafkaDown) throw new Problem('unavailable', 'Not saved, since Kafka does not answer.')
    await commitAll(app, [decided]).catch(async (error: unknown) => {
      if (!isLostRace(error)) throw error
      await change(app, decided.current.connectorKey, async (current) => {
        const again = await decide(connectors[index]!, [], current)
        await commitAll(app, [again])
        items[index] = report(app, caller, again, false, shown)
      })
    })
  }
  const write = pLimit(WRITES_AT_ONCE)
  await Promise.all(
    writes.map(({ each, index }) =>
      write(() =>
        commitOne(each, index).catch((error: unknown) => {
          kafkaDown ||= isStoreError(error, 'unavailable')
          items[index] = refusal(each.current.connectorKey.name, error)
        }),
      ),
    ),
  )
  return { items }
}
