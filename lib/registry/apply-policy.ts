import type { Batch } from '@/lib/connector/batch'
import { isAdmin, type Caller } from '@/lib/connector/caller'
import { mapConfig, type Config } from '@/lib/connector/config'
import type { FieldError } from '@/lib/connector/problem'
import { isSealed } from '@/lib/connector/secrets'
import type { Violation } from '@/lib/connector/violation'
import type { Candidate } from '@/lib/policy/finding'
import { judgeChange } from '@/lib/policy/judge'
import type { App, Place } from './app'
import { surroundingsOf } from './surroundings'
import type { Current } from './write'

/** A value that does not open stays sealed. */
export const opened = (app: App, place: Place, stored: Config): Config =>
  mapConfig(stored, (value, key) => (isSealed(value) ? (app.keyring.open(place, key, value) ?? value) : value))

export const asFieldError = ({ key, rule, message }: Violation): FieldError => ({
  key,
  message: `${message} (Policy: ${rule})`,
})

/** The team's other connectors on the cluster, as they would be once the earlier entries of a batch are saved. */
function othersOf(app: App, place: Place, team: string | null, batch: Batch['connectors']): Config[] {
  const owned = new Map<string, Config>()
  for (const { connector } of app.views.all()) {
    const counts = connector.cluster === place.cluster && connector.team === team && connector.sync !== 'deleting'
    if (counts) owned.set(connector.name, connector.config)
  }
  for (const entry of batch) {
    if (entry.name === place.name) break
    if ((entry.team ?? team) === team) owned.set(entry.name, entry.config)
  }
  owned.delete(place.name)
  return [...owned.values()]
}

/** What policy has against a caller's change. Nobody has accepted a held outside write, so it excuses nothing. */
export function applyPolicy(
  app: App,
  caller: Caller,
  { place, cluster, declared, record, held }: Current,
  candidate: Candidate,
  batch: Batch['connectors'] = [],
): Violation[] {
  const lastApplied = declared.kind === 'absent' ? undefined : cluster.stored(place.name).claim?.record
  const accepted = (held ? undefined : record) ?? lastApplied
  const admin = isAdmin(caller)
  const found = judgeChange(
    surroundingsOf(app, cluster),
    candidate,
    accepted && opened(app, place, accepted.config),
    () => (admin ? [] : othersOf(app, place, candidate.team, batch)),
  )
  return admin ? found.filter(({ rule }) => rule === 'literal-secrets') : found
}
