import { createHmac } from 'node:crypto'
import type { Config } from '@/lib/connector/config'
import { fingerprintOf } from '@/lib/records/adoption'
import type { Keyring } from '@/lib/records/keyring'
import type { Claim, Replaced } from '@/lib/records/status'

/** Connect keeps a create in its queue after its caller has given up. So an intent remembers those that it replaced. */

const KEPT = 16

/** One for each key, the current one first. */
const fingerprintsOf = (keyring: Keyring, config: Config): string[] =>
  keyring.secretsFor('intent').map((key) => createHmac('sha256', key).update(fingerprintOf(null, config)).digest('hex'))

/** The list for the intent that follows this one. `claimed` is this one's config, opened. */
export function replacing(keyring: Keyring, { record, replaced = [] }: Claim, claimed: Config): Replaced[] {
  const own = {
    fingerprint: fingerprintsOf(keyring, claimed)[0]!,
    state: record.state,
    stateRevision: record.stateRevision,
  }
  return [own, ...replaced.filter(({ fingerprint }) => fingerprint !== own.fingerprint)].slice(0, KEPT)
}

/** The replaced intent whose config Connect has, if any. */
export function landedOf(keyring: Keyring, claim: Claim | undefined, actual: Config | undefined): Replaced | undefined {
  if (claim?.phase !== 'intent' || !claim.replaced || !actual) return undefined
  const fingerprints = fingerprintsOf(keyring, actual)
  return claim.replaced.find(({ fingerprint }) => fingerprints.includes(fingerprint))
}
