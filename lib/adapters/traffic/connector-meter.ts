import { Series } from '@/lib/adapters/lag/series'
import type { TopicOffsets } from '@/prisma-free-state/types'
import { TopicMeter } from './topic-meter'
import type { ConnectorTraffic, TopicState, TopicTraffic } from './types'

const WAITING = {
  source: 'It has not been measured for long enough yet.',
  sink: 'The rate needs two commits of its offsets. Connect commits once a minute by default.',
}

/** What one sample found of a connector. */
export interface Reading {
  topics: TopicState[]
  /** Why nothing can be measured. */
  problem?: string
  /** False while it is paused, stopped or failed. */
  active: boolean
  sink?: { commits: TopicOffsets; fromStart: boolean }
  /** The topics that Connect has seen another connector write, and not this one. */
  foreign?: string[]
}

function problemOf({ topic, state, partitions }: TopicState): string | undefined {
  if (state === 'denied') return `Patchbay needs the ACL Describe on the topic ${topic}.`
  if (state === 'unknown' || partitions.some(({ end }) => end === null))
    return `Kafka did not give the offsets of the topic ${topic}.`
  return undefined
}

/** Four digits are more than a sample can tell. */
const rounded = (rate: number): number => rate && Number(rate.toPrecision(4))

/** One connector's traffic over time. It is updated in place, since there may be ten thousand. */
export class ConnectorMeter implements ConnectorTraffic {
  kafka: string | undefined
  at = 0
  perSecond: number | null = null
  lastRecordAt: number | null = null
  quietSince: number | null = null
  problem: string | undefined
  topics: TopicTraffic[] = []
  deadLetterTopic: TopicState | undefined
  private meters: Map<string, TopicMeter> | undefined
  private readonly series = new Series()

  constructor(readonly direction: 'source' | 'sink') {}

  add(at: number, { topics, active, sink, foreign, problem: general }: Reading): void {
    const before = this.meters
    let [problem, total, complete, moved] = [general, 0, true, false]
    this.meters = undefined
    this.topics = topics.map((found): TopicTraffic => {
      const { topic, state, id, partitions } = found
      const counts = active && !foreign?.includes(topic)
      const own = general ?? problemOf(found)
      problem ??= own
      if (own || state === 'missing') return { topic, state, id, partitions, perSecond: own && active ? null : 0 }
      const kept = before?.get(topic)
      const meter = kept?.id === id ? kept : new TopicMeter(id)
      this.meters = (this.meters ?? new Map()).set(topic, meter)
      if (meter.add(at, found, counts, sink && { offsets: sink.commits.get(topic), fromStart: sink.fromStart }))
        moved = true
      total += meter.perSecond
      complete &&= meter.complete
      const perSecond = !counts ? 0 : meter.complete ? rounded(meter.perSecond) : null
      return { topic, state, id, partitions, perSecond }
    })

    // A partition that has just joined does not hide the rate of the others.
    const isKnown = complete || (total > 0 && this.perSecond !== null)
    this.problem = active ? (problem ?? (isKnown ? undefined : WAITING[this.direction])) : undefined
    this.perSecond = this.problem ? null : rounded(total)
    this.quietSince = problem ? null : moved ? at : (this.quietSince ?? at)
    if (moved) this.lastRecordAt = at
    this.at = at
    this.series.add(at, this.perSecond)
  }

  /** Takes the next offsets as a new beginning, since somebody may have set them. */
  rebase(): void {
    this.meters = undefined
  }

  /** Withdraws the last record, which has turned out to be another producer's. */
  undate(): void {
    this.lastRecordAt = null
    for (const meter of this.meters?.values() ?? []) meter.dated = false
  }

  /** The topics whose newest timestamp would tell of a record that moved before this process watched. */
  undated(): string[] {
    if (!this.meters) return []
    return [...this.meters].filter(([, { dated, hasMovedNewest }]) => !dated && hasMovedNewest).map(([topic]) => topic)
  }

  /** A producer's clock may run ahead, so no time counts as later than the sample. */
  date(topic: string, timestamp: number | undefined): void {
    const meter = this.meters?.get(topic)
    if (meter) meter.dated = true
    if (timestamp !== undefined) this.lastRecordAt = Math.max(this.lastRecordAt ?? 0, Math.min(timestamp, this.at))
  }

  samples(): { at: number; perSecond: number | null }[] {
    return this.series.samples().map(({ at, total }) => ({ at, perSecond: total }))
  }
}
