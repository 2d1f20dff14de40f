import type { Logger } from 'pino'
import { ConnectClient } from '@/lib/adapters/connect/client'
import { isConnectError } from '@/lib/adapters/connect/errors'
import { isHeld } from '@/lib/adapters/records/declared'
import type { Keyring } from '@/lib/adapters/records/keyring'
import type { ClusterSettings, Settings } from '@/lib/adapters/settings/schema'
import { ABSENT, type Actual } from '@/lib/domain/connector/actual'
import type { RunState } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import type { RestoredName } from './restore-plan'

/** What a worker will do to Kafka Connect once a backup is restored. An old backup knows nothing of what came since. */

export interface WorkerAction {
  /** `<cluster>/<name>`. */
  connector: string
  action: string
}

const BRAKES = { paused: 'pause', stopped: 'stop' }
const ifExists = (state: RunState): string => (state === 'running' ? 'claim' : `claim, and ${BRAKES[state]}`)

/** Undefined where the worker does nothing. `actual` is missing if Connect does not answer. */
export function actionOn(
  { connectorKey, declared, claim }: RestoredName,
  actual: Actual | undefined,
  { review }: Pick<ClusterSettings, 'review'>,
  keyring: Keyring,
): string | undefined {
  if (declared.kind === 'frozen' || isHeld(declared, claim, review)) return undefined
  const claimed = claim && keyring.openConfig(connectorKey, claim.record.config).config
  const hasClaimed = !!claimed && !!actual?.config && sameConfig(claimed, actual.config, claim.ignoredKeys)
  if (declared.kind === 'absent')
    return claim && declared.order?.order === 'delete' && (!actual || hasClaimed) ? 'delete' : undefined

  const { state } = declared.record
  if (!actual) return `create ${state} or, if it exists, ${ifExists(state)}`
  if (!actual.exists) return `create ${state}`
  const hasRecord = !!actual.config && sameConfig(declared.config, actual.config, claim?.ignoredKeys)
  if (!hasClaimed && !hasRecord && !declared.adopts?.overwrite)
    return 'leave as a conflict, since Connect has another config'

  const shown = runStateOf(actual.status)
  const isBraked = shown === 'paused' || shown === 'stopped'
  // A request for a run state that came after the claim's record is carried out. Any other lifts no pause or stop.
  const asked = hasClaimed && claim.record.stateRevision !== declared.record.stateRevision
  const change =
    state === 'running' ? asked && isBraked && 'resume' : (asked ? shown !== state : !isBraked) && BRAKES[state]
  return ['claim', !hasRecord && 'change its config', change].filter(Boolean).join(', and ')
}

/** Undefined if Connect does not answer. */
async function readConnect(settings: ClusterSettings, log: Logger): Promise<((name: string) => Actual) | undefined> {
  const connect = new ConnectClient(settings, () => undefined, log)
  try {
    const [configs, statuses] = await Promise.all([connect.configs(), connect.statuses()])
    return (name) =>
      configs.has(name)
        ? { exists: true, config: configs.get(name) ?? undefined, status: statuses.get(name) ?? undefined }
        : ABSENT
  } catch (error) {
    if (!isConnectError(error)) throw error
    return undefined
  }
}

export async function workerActions(
  names: RestoredName[],
  settings: Settings,
  keyring: Keyring,
  log: Logger,
): Promise<WorkerAction[]> {
  const managed = Object.entries(settings.clusters).filter(([, { readOnly }]) => !readOnly)
  const effects = managed.map(async ([cluster, own]) => {
    const restored = names.filter(({ connectorKey }) => connectorKey.cluster === cluster)
    const actualOf = restored.length > 0 ? await readConnect(own, log) : undefined
    return restored.flatMap((each): WorkerAction[] => {
      const action = actionOn(each, actualOf?.(each.connectorKey.name), own, keyring)
      return action ? [{ connector: `${cluster}/${each.connectorKey.name}`, action }] : []
    })
  })
  return (await Promise.all(effects)).flat()
}
