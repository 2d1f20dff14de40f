import { sameConfig } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import type { Sync } from '@/lib/domain/connector/view'
import {
  adoptionOf,
  awaitsAdmin,
  awaitsRestore,
  configChanged,
  isOurs,
  stateDrift,
  type Actual,
  type Facts,
  type Live,
} from './facts'
import { STOPPED_FOR_PAUSE } from './pausing'

export interface Verdict {
  sync: Sync
  /** In our own words. */
  reason?: string
}

/** Whether Connect has what the registry asks for. Undefined for a name that is gone everywhere. */
export function verdictOf(facts: Facts, actual: Actual): Verdict | undefined {
  const { declared, claim } = facts
  if (declared.kind === 'frozen') return { sync: 'frozen', reason: declared.reason }
  if (declared.kind === 'live') return liveVerdict(facts, declared, actual)

  if (!claim) return actual.exists ? { sync: 'unmanaged' } : undefined
  if (awaitsAdmin(facts))
    return { sync: 'orphaned', reason: 'A tombstone was written straight to the registry, and waits for an admin.' }
  if (declared.order) return { sync: 'deleting' }
  return { sync: 'orphaned', reason: 'Its record is gone, but nobody ordered a deletion, so it is left as it is.' }
}

function liveVerdict(facts: Facts, live: Live, actual: Actual): Verdict {
  const { claim } = facts
  if (awaitsAdmin(facts))
    return { sync: 'pending', reason: 'This record was written straight to the registry, and waits for an admin.' }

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
  if (drift === 'brake') {
    const reason = `It was ${runStateOf(actual.status)} directly in Kafka Connect, and stays so until someone resumes it.`
    return { sync: 'drifted', reason }
  }
  if (live.record.state === 'paused' && actual.status?.connector.state === 'FAILED')
    return { sync: 'synced', reason: 'A failed connector does not show a pause. Stop it to be sure that no task runs.' }
  if (live.record.state === 'paused' && runStateOf(actual.status) === 'stopped')
    return { sync: 'synced', reason: STOPPED_FOR_PAUSE }
  return { sync: 'synced' }
}
