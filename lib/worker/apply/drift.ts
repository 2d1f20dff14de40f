import { createHash } from 'node:crypto'
import type { Live } from '@/lib/adapters/records/declared'
import { isForeign, seenOf, type Seen } from '@/lib/adapters/records/status'
import { sameConfig } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import { shownDrift } from '@/lib/worker/observe/seen'
import { awaitsAdmin, configChanged, stateDrift, type Facts } from '@/lib/worker/plan/facts'
import type { Step } from '@/lib/worker/plan/plan'
import type { Job } from './apply'
import { tell, type Happening } from './events'
import { redactorFor } from './redact'

/** A drift, `none`, or undefined while there is no telling. */
type Finding = Omit<Happening, 'action'> | 'none' | undefined

const hash = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20)

async function configFinding({ office, facts }: Job, live: Live): Promise<Finding> {
  const { actual, claim } = facts
  if (configChanged(facts, live)) return undefined
  if (!actual?.exists) return { comment: 'Deleted directly in Kafka Connect.' }
  if (!actual.config) return undefined
  if (sameConfig(live.config, actual.config, claim?.ignoredKeys)) return 'none'
  const changes = shownDrift(facts, await redactorFor(office.cluster.plugins, facts))
  return { comment: 'Changed directly in Kafka Connect.', changes }
}

function stateFinding(facts: Facts, live: Live): Finding {
  if (facts.awaitingState || facts.claim?.stateRevision !== live.record.stateRevision) return undefined
  const shown = runStateOf(facts.actual?.status)
  if (!stateDrift(facts, live)) return shown && 'none'
  const verb = shown === 'paused' ? 'Paused' : shown === 'stopped' ? 'Stopped' : 'Resumed'
  return { comment: `${verb} directly in Kafka Connect.` }
}

/**
 * Puts each drift into history once, before any repair. Resolves to what the seen record has to note, if that has
 * changed. A crash before it does repeats the event, with the same id. Drifts are told apart by their masked
 * changes, since a hash of a secret could be guessed at.
 */
export async function recordDrift(job: Job): Promise<Seen['recorded']> {
  const { office, name, facts } = job
  const { declared, claim } = facts
  if (declared.kind !== 'live' || claim?.phase !== 'applied' || !facts.actual) return undefined
  if (awaitsAdmin(facts) || isForeign(claim, facts.kafkaClusterId)) return undefined

  const findings = { config: await configFinding(job, declared), state: stateFinding(facts, declared) }
  const recorded = { events: 0, ...seenOf(office.runtime.status, office.cluster.name, name)?.recorded }
  let changed = false
  for (const aspect of ['config', 'state'] as const) {
    const finding = findings[aspect]
    const mark = finding === 'none' ? undefined : finding && hash(finding)
    if (!finding || mark === recorded[aspect]) continue
    changed = true
    recorded[aspect] = mark
    if (finding === 'none') continue
    const id = hash(office.cluster.name, name, declared.offset, mark, recorded.events++)
    await tell(job, { id, action: 'drift', ...finding })
  }
  return changed ? recorded : undefined
}

/** Call after a repair, with the facts from before it. */
export async function recordRepair(step: Step, job: Job): Promise<void> {
  const { office, facts } = job
  if (step.kind === 'create') return tell(job, { action: 'repair', comment: 'Created again.' })
  if (step.kind === 'set-state')
    return tell(job, { action: 'repair', comment: `Put back to ${step.live.record.state}.` })
  const drift = shownDrift(facts, await redactorFor(office.cluster.plugins, facts))
  const changes = drift?.map(({ key, before, after }) => ({ key, before: after, after: before }))
  return tell(job, { action: 'repair', changes })
}
