import type { InputRecord, OutputRecord, RelayOptions } from '@/prisma-free-state'
import { FAULTS, type Joined } from './join'

export const DEAD_REASONS = [...FAULTS, 'too-large', 'no-key'] as const

export interface Destinations {
  input: string
  output: string
  deadLetter: string
  /** A compacted output refuses a record without a key. */
  needsKey: boolean
}

/** Every log goes to the output or to the dead-letter topic, in a form that the topic takes. */
export function router(to: Destinations, join: (log: Buffer | null) => Joined): RelayOptions['route'] {
  function deadLetter(
    log: InputRecord,
    reason: (typeof DEAD_REASONS)[number],
    fits: (each: OutputRecord) => boolean,
  ): OutputRecord {
    const headers: [string, string][] = [
      ['patchbay.reason', reason],
      ['patchbay.topic', to.input],
      ['patchbay.partition', String(log.partition)],
      ['patchbay.offset', String(log.offset)],
    ]
    const whole = { topic: to.deadLetter, value: log.value, headers, outcome: reason }
    if (fits(whole)) return whole
    return { ...whole, value: null, bare: true, headers: [...headers, ['patchbay.omitted', 'true']] }
  }

  return (log, fits) => {
    const joined = join(log.value)
    if (joined.outcome === 'fault') return deadLetter(log, joined.reason, fits)
    if (to.needsKey && log.key === null) return deadLetter(log, 'no-key', fits)
    const output: OutputRecord =
      joined.outcome === 'enriched'
        ? { topic: to.output, value: joined.value, outcome: 'enriched' }
        : { topic: to.output, value: log.value, headers: [['patchbay.miss', joined.reason]], outcome: joined.reason }
    return fits(output) ? output : deadLetter(log, 'too-large', fits)
  }
}
