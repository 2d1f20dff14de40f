import type { Live } from '@/lib/adapters/records/declared'
import { syncOf, type SyncStatus } from '@/lib/adapters/records/sync'
import type { Actual } from '@/lib/domain/connector/actual'
import { sameConfig } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import { adoptionOf, awaitsRestore, configChanged, isOurs, stateDrift, type Facts } from './facts'
import { STOPPED_FOR_PAUSE } from './pausing'

/** The sync of one name, given what Connect reports of it. */
export const syncStatusOf = (facts: Facts, actual: Actual): SyncStatus | undefined =>
  syncOf(facts, { exists: actual.exists, compare: (live) => compare(facts, live, actual) })

function compare(facts: Facts, live: Live, actual: Actual): SyncStatus {
  const { claim } = facts
  if (claim?.phase !== 'applied') {
    return actual.config && !sameConfig(live.config, actual.config) && !isOurs(facts) && !adoptionOf(facts, live)
      ? { sync: 'conflict', reason: 'Kafka Connect has another connector of this name, which is left as it is.' }
      : { sync: 'pending' }
  }
  if (configChanged(facts, live) || awaitsRestore(facts, live)) return { sync: 'pending' }

  const again = facts.deferred.includes('repair') ? ' Something keeps changing it, so the next repair is delayed.' : ''
  if (!actual.exists) return { sync: 'drifted', reason: `It was deleted directly in Kafka Connect.${again}` }
  if (!actual.config || facts.awaitingState || claim.stateRevision !== live.record.stateRevision)
    return { sync: 'pending' }
  if (!sameConfig(live.config, actual.config, claim.ignoredKeys))
    return { sync: 'drifted', reason: `Its config was changed directly in Kafka Connect.${again}` }

  const drift = stateDrift(facts, live)
  if (drift === 'resumed') return { sync: 'drifted', reason: `It was resumed directly in Kafka Connect.${again}` }
  if (drift === 'suspended') {
    const reason = `It was ${runStateOf(actual.status)} directly in Kafka Connect, and stays so until someone resumes it.`
    return { sync: 'drifted', reason }
  }
  if (live.record.state === 'paused' && actual.status?.connector.state === 'FAILED')
    return { sync: 'synced', reason: 'A failed connector does not show a pause. Stop it to be sure that no task runs.' }
  if (live.record.state === 'paused' && runStateOf(actual.status) === 'stopped')
    return { sync: 'synced', reason: STOPPED_FOR_PAUSE }
  return { sync: 'synced' }
}
