import type { Tone } from '@/components/ui/tone'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { Connector, Health } from '@/lib/domain/connector/view'
import type { WarningKind } from '@/lib/domain/connector/warning'

/** Whether a connector's data moves, as the two halves of one sentence. */
export interface Movement {
  tone: Tone
  state: string
  /** Such as ", but it has dead letters", or nothing. */
  trouble: string
}

/** A rate is an average, and may be another producer's, so these states overrule it. */
const HALTED: Partial<Record<Health, string>> = { failed: 'has failed', paused: 'is paused', stopped: 'is stopped' }

const TROUBLES: Record<WarningKind, string> = {
  'dead-letters': 'it has dead letters',
  'outside-topics': "it writes outside its team's topics",
  stalled: 'it is stalled with records waiting',
  'missing-tables': 'some of its tables have no topic',
  'never-written': 'it has never written a record',
  quiet: 'it has been quiet for longer than allowed',
}

const list = new Intl.ListFormat('en')

function rateInWords(perSecond: number): string {
  const [count, unit] =
    perSecond >= 0.5
      ? [perSecond, 'a second']
      : perSecond * 60 >= 0.5
        ? [perSecond * 60, 'a minute']
        : [perSecond * 3600, 'an hour']
  const figure = count.toLocaleString('en-US', { maximumFractionDigits: count < 10 ? 1 : 0 })
  return `${figure} ${figure === '1' ? 'record' : 'records'} ${unit}`
}

export function movementOf(
  { health, warning, warnings }: Pick<Connector, 'health' | 'warning' | 'warnings'>,
  { perSecond, deadLetters }: Pick<TrafficView, 'perSecond' | 'deadLetters'>,
): Movement {
  // The count of dead letters can be known before the worker has raised its warning.
  const kinds = new Set<WarningKind>(deadLetters ? ['dead-letters'] : [])
  for (const { kind } of warnings) kinds.add(kind)
  const troubles = [
    ...(health === 'degraded' ? ['some of its tasks have failed'] : []),
    ...[...kinds].map((kind) => TROUBLES[kind]),
  ]
  const rate = HALTED[health] ? 0 : perSecond
  const calm = rate && health === 'running' ? 'success' : 'neutral'
  const still = HALTED[health]
    ? `No data is moving: the connector ${HALTED[health]}`
    : 'No data is moving at the moment'
  return {
    tone: health === 'failed' ? 'danger' : warning || troubles.length > 0 ? 'warning' : calm,
    state:
      rate === null
        ? 'It is not known whether data is moving'
        : rate
          ? `Data is moving at ${rateInWords(rate)}`
          : still,
    trouble: troubles.length > 0 ? `, ${rate === 0 ? 'and' : 'but'} ${list.format(troubles)}` : '',
  }
}
