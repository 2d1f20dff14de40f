import type { Live } from '@/lib/adapters/records/declared'
import type { Claim, Restarts } from '@/lib/adapters/records/status'
import { healthOf, isFailing } from '@/lib/domain/connector/health'
import { lossAdvice } from './data-loss'
import type { Facts, RestartPolicy } from './facts'
import type { ReconcileStep } from './steps'

const delayMs = ({ firstSeconds, longestSeconds }: RestartPolicy, count: number): number =>
  Math.min(firstSeconds * 2 ** count, longestSeconds) * 1000

const schedule = (restarts: Restarts | undefined): ReconcileStep[] => [{ kind: 'schedule', restarts }]

/** The automatic restart of a connector that we manage. All that it goes by is in the claim, so any worker can go on. */
export function restartSteps(facts: Facts, { record, config }: Live, claim: Claim): ReconcileStep[] {
  const { actual, autoRestart: policy, time } = facts
  const { count = 0, lastAt, nextAt, healthySince } = claim.restarts ?? {}
  const health = facts.staleStatus ? 'starting' : healthOf(actual?.status)
  const idle = count > 0 ? { count, lastAt } : undefined

  if (health === 'running' && idle) {
    if (healthySince === undefined || healthySince > time) return schedule({ ...idle, healthySince: time })
    return time >= healthySince + policy.resetSeconds * 1000 ? schedule(undefined) : []
  }
  const lossy = !facts.staleStatus && actual?.status?.tasks.some((task) => lossAdvice(actual.config ?? config, task))
  const wanted = policy.enabled && !lossy && record.autoRestart !== false && record.state === 'running'
  // A rebalance neither calls off a restart nor interrupts the time spent healthy.
  if (wanted && (health === 'starting' || health === 'unknown')) return []
  if (!wanted || !isFailing(health)) return (nextAt ?? healthySince) === undefined ? [] : schedule(idle)

  if (nextAt === undefined) return schedule({ count, lastAt, nextAt: time + delayMs(policy, count) })
  // No restart is planned so far ahead, unless the clock has gone back or a former leader's was fast.
  const misplanned = nextAt - time > delayMs(policy, count)
  return time >= nextAt || misplanned ? [{ kind: 'restart' }] : []
}

/** When the clock alone makes one of those steps due. */
export function restartDueAt({ claim, autoRestart }: Facts): number | undefined {
  const { nextAt, healthySince } = claim?.restarts ?? {}
  return nextAt ?? (healthySince && healthySince + autoRestart.resetSeconds * 1000)
}
