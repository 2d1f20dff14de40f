import { refuseUnfilled } from '@/lib/contract/refuse-unfilled'
import type { Batch, BatchItem } from '@/lib/contract/schemas/batch'
import type { RunState } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import type { Connector } from '@/lib/domain/connector/view'
import { progress } from '@/lib/entry/cli/terminal'
import { inBatches, sendBatch } from './batches'
import type { DeclaredConnector } from './declarations'
import { Failure, isFailure } from './failure'
import { fetchConnectors, type ClusterClient } from './session'

/** What became, or would become, of one declared connector. `--json` prints it. */
export interface ApplyItem extends Omit<BatchItem, 'outcome'> {
  file: string
  /** `skipped`: it would have been saved, but something else failed first. */
  outcome: BatchItem['outcome'] | 'skipped'
  /** Given if the file asks for another run state. */
  state: { before: RunState | null; after: RunState } | null
}

export interface PlannedSave {
  entry: Batch['connectors'][number]
  item: ApplyItem
}

/** A request that is open already is left alone: another comment would amend it, under its reviewer's eyes. */
export const needsSave = ({ outcome, request }: ApplyItem): boolean =>
  outcome === 'created' || outcome === 'changed' || (outcome === 'requested' && request === null)

/** The team is for new connectors only, so it comes with the condition that the connector is still new. */
export function entryOf(
  { name, config, state }: DeclaredConnector,
  stored?: Connector,
  team?: string,
): PlannedSave['entry'] {
  return { name, config, state, ...(team !== undefined && !stored?.revision && { team, revision: null }) }
}

export function itemOf(
  declared: DeclaredConnector,
  stored: Connector | undefined,
  answer: BatchItem,
  team?: string,
): ApplyItem {
  const { name, config, file, state: after } = declared
  const before = stored?.revision ? stored.state : null
  const state = after && after !== (before ?? 'running') ? { before, after } : null
  const item: ApplyItem = { ...refuseUnfilled(config, answer), file, state }
  if (!stored?.revision || stored.sync === 'frozen') return item

  // Who may not edit a connector is refused even a dry run, but a file that is just what they are shown asks for nothing.
  if (answer.outcome === 'refused' && !state && sameConfig(stored.config, { ...config, name }))
    return { ...item, outcome: 'unchanged', revision: stored.revision, message: null, errors: [] }
  if (team === undefined || team === stored.team) return item
  const message = `It stays with ${stored.team ?? 'no team'}, since --team is for new connectors.`
  return { ...item, warnings: [...item.warnings, { key: 'team', message }] }
}

/** Asks the server what a save of each would do. Only it can compare a secret. */
export async function plan(
  session: ClusterClient,
  connectors: DeclaredConnector[],
  team: string | undefined,
): Promise<PlannedSave[]> {
  const listed = await fetchConnectors(session.client, { cluster: session.cluster })
  const stored = new Map(listed.map((connector) => [connector.name, connector]))
  const steps: PlannedSave[] = []
  let usage: Batch['usage']
  for (const batch of inBatches(connectors)) {
    progress(`Checked ${steps.length} of ${connectors.length} connectors.`)
    const entries = batch.map((each) => entryOf(each, stored.get(each.name), team))
    const answer = await sendBatch(session, { connectors: entries, dryRun: true, usage }).catch((error: unknown) => {
      if (!isFailure(error, 'unavailable')) throw error
      // The server's own words are those for a write.
      throw new Failure(
        error.code,
        `${session.client.url} cannot check connectors: it is starting, or Kafka does not answer.`,
      )
    })
    usage = answer.usage
    batch.forEach((each, at) =>
      steps.push({ entry: entries[at]!, item: itemOf(each, stored.get(each.name), answer.items[at]!, team) }),
    )
  }
  return steps
}
