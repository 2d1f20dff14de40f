import { counted, figure } from '@/lib/base/text'

/** A sink's dead letters that are not dealt with. */
export interface DeadLetterCount {
  count: number
  /** The count comes from offsets, and may include repeats and other sinks' records. */
  upperBound: boolean
  /** Only the newest part of the topic was read, so there may be more. */
  partial: boolean
  /** How many are not lost, because the sink has stopped at them. */
  waiting: number
  /** How many the sink has moved past, although it stops at errors. */
  passed: number
}

export function describeCount({ count, upperBound, partial, waiting, passed }: DeadLetterCount): string {
  const bound = upperBound ? 'Up to ' : partial ? 'At least ' : ''
  const share = (part: number): string => (part < count ? `${figure(part)} of them` : count === 1 ? 'it' : 'them')
  return [
    `${bound}${counted(count, 'dead letter')} ${count === 1 ? 'is' : 'are'} not dealt with.`,
    waiting > 0 && `The sink stopped at ${share(waiting)}, and tries again when it restarts.`,
    passed > 0 &&
      `The sink has since moved past ${share(passed)}. It stops at errors, so that means delivery, unless someone made it skip records.`,
  ]
    .filter(Boolean)
    .join(' ')
}
