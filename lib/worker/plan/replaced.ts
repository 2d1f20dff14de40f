import { createHmac } from 'node:crypto'
import { fingerprintOf } from '@/lib/adapters/records/adoption'
import type { Keyring } from '@/lib/adapters/records/keyring'
import type { Claim, Replaced } from '@/lib/adapters/records/status'
import type { Config } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import type { Facts } from './facts'

/** Connect keeps a create in its queue after its caller has given up. So an intent remembers those that it replaced. */

const KEPT = 16

/** One for each key, the current one first. Like a sealed value, it holds for one cluster only. */
const fingerprintsOf = (keyring: Keyring, cluster: string, config: Config): string[] =>
  keyring
    .secretsFor('intent')
    .map((key) => createHmac('sha256', key).update(fingerprintOf(cluster, config)).digest('hex'))

/** The list for the claim that follows this one, and has the registry's record. */
export function replacing(keyring: Keyring, cluster: string, facts: Facts): Replaced[] | undefined {
  const { claim, claimed, declared, safety, now } = facts
  const unanswered = !!safety.unanswered || now < (safety.removableAt ?? 0)
  if (claim?.phase !== 'intent') return undefined
  if (!unanswered || !claimed || declared.kind !== 'live' || sameConfig(claimed, declared.config)) return claim.replaced
  const fingerprint = fingerprintsOf(keyring, cluster, claimed)[0]!
  const others = (claim.replaced ?? []).filter((each) => each.fingerprint !== fingerprint)
  const { state, stateRevision } = claim.record
  return [{ fingerprint, state, stateRevision }, ...others].slice(0, KEPT)
}

/** The replaced intent whose config Connect has, if any. */
export function earlierIntentOf(
  keyring: Keyring,
  cluster: string,
  claim?: Claim,
  actual?: Config,
): Replaced | undefined {
  if (claim?.phase !== 'intent' || !claim.replaced || !actual) return undefined
  const fingerprints = fingerprintsOf(keyring, cluster, actual)
  return claim.replaced.find(({ fingerprint }) => fingerprints.includes(fingerprint))
}
