import type { Live } from '@/lib/adapters/records/declared'
import { pausesByStopping } from '@/lib/domain/catalog/camel/reading'
import type { RunState } from '@/lib/domain/connector/config'
import { runStateOf } from '@/lib/domain/connector/health'
import type { Facts } from './facts'

/**
 * The run state to ask Connect for. A record says `paused` however the pause is carried out, so files, backups and
 * clients read back what they wrote. A source that Connect has paused already stays so, since a stop would discard
 * what it has read in the meantime.
 */
export function stateToAsk({ actual, awaitingState, canStop }: Facts, { record, config }: Live): RunState {
  if (record.state !== 'paused' || !canStop || !pausesByStopping(config)) return record.state
  return !awaitingState && runStateOf(actual?.status) === 'paused' ? 'paused' : 'stopped'
}

export const STOPPED_FOR_PAUSE =
  'It is stopped in Kafka Connect in place of a pause, during which Camel would go on reading. Resume starts it again.'

export const STILL_READING = {
  label: 'Still reading',
  reason:
    'Kafka Connect has paused it, but Camel goes on reading into memory, and a stop, restart or edit discards that. Resume it and let it catch up first.',
}
