import { Meter } from './meter'
import type { TopicState } from './types'

/** A sink's commits in one topic. */
export interface Commits {
  offsets: ReadonlyMap<number, number> | undefined
  /** Whether it reads a partition with no commit from the start. */
  fromStart: boolean
}

/** One connector's traffic on one topic. A partition counts from when it is first seen, so a new one is no burst. */
export class TopicMeter {
  /** The sum over the partitions whose rate is known, and whether that is all of them. */
  perSecond = 0
  complete = false
  /** Whether the topic's newest timestamp is that of a record which the connector has moved, as far as offsets tell. */
  hasMovedNewest = false
  /** Whether the connector's last record on this topic has been seen to move, or has been looked up. */
  dated = false
  private active = true
  private readonly meters: Meter[] = []

  constructor(readonly id: string | null) {}

  /** Says whether records have moved. Without `commits`, the ends count. */
  add(at: number, { partitions }: TopicState, active: boolean, commits?: Commits): boolean {
    let [moved, hasRecords, behind] = [false, false, false]
    this.perSecond = 0
    this.complete = true
    for (const range of partitions) {
      const [start, end] = [range.start ?? 0, range.end!]
      const meter = (this.meters[range.partition] ??= new Meter(at))
      const reached = commits ? commits.offsets?.get(range.partition) : end
      const begins = commits?.fromStart || start === end ? start : null
      const offset = reached === undefined ? begins : Math.max(reached, start)
      // Retention can carry the start past a sink that stands still.
      if (offset === start && reached !== end) meter.skipTo(start)
      if (!active) meter.hold(at, offset)
      else if (meter.add(at, offset, offset === null || offset < end)) moved = true
      if (meter.perSecond === null) this.complete = false
      else this.perSecond += meter.perSecond
      hasRecords ||= end > start
      // A sink never commits past a transaction's last marker.
      behind ||= end > start && (reached === undefined || reached < end - 1 || reached <= start)
    }
    this.hasMovedNewest = hasRecords && !behind
    // Its last records may have moved between the sample before and its halt.
    this.dated = moved || (this.dated && (active || !this.active))
    this.active = active
    return moved
  }
}
