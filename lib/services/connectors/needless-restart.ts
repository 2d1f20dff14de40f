import type { RestartScope } from '@/lib/adapters/connect/client'
import type { ConnectorStatus } from '@/lib/domain/connector/health'

export const STOPPED = 'It is stopped, so there is nothing to restart.'

/** Why a restart would leave everything as it is, if so. */
export function needlessRestart({ connector, tasks }: ConnectorStatus, scope: RestartScope): string | null {
  if (connector.state === 'STOPPED') return STOPPED
  if (scope !== 'failed' && scope !== 'failed-connector') return null
  const candidates = scope === 'failed' ? [connector, ...tasks] : [connector]
  return candidates.some(({ state }) => state === 'FAILED') ? null : 'Nothing has failed.'
}
