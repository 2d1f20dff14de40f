import { isConnectError } from '@/lib/adapters/connect/errors'
import { readsRecords } from '@/lib/adapters/settings/schema'
import { pause } from '@/lib/base/time'
import type { Backlog, BacklogContent } from '@/lib/domain/warnings/facts'
import type { LeaderContext } from '@/lib/worker/context'
import type { TrackedConnector } from './tracked-connector'

const CALL_MS = 5000
const SOONEST_MS = 1000
/** Connect reads offsets on the thread that also takes writes, so one connector's are asked for at most this often. */
const OFFSETS_MS = 30_000

type Question = 'topics' | 'offsets' | 'backlog'
interface Call {
  name: string
  connector: TrackedConnector
  question: Question
  /** The lowest goes first. */
  rank: number
}

/**
 * Asks Connect and Kafka what the warnings need to know, one call at a time and at most `callsPerSecond` of them. It
 * runs beside the reconcilers, and a connector that has just started or changed goes first.
 */
export class WarningPoller {
  private readonly askedAt = new WeakMap<TrackedConnector, Partial<Record<Question, number>>>()
  /** Connect has refused to list topics. It is asked again after this time. */
  private untrackedUntil = 0

  constructor(
    private readonly leader: LeaderContext,
    private readonly connectors: ReadonlyMap<string, TrackedConnector>,
    private readonly answered: (name: string) => void,
  ) {}

  /** Makes about a second's calls. */
  async ask(): Promise<void> {
    const { runtime, cache, signal, log } = this.leader
    if (cache.problem) return
    const { callsPerSecond } = runtime.settings.warnings
    for (const call of this.due(Date.now()).slice(0, callsPerSecond)) {
      const { name, connector, question } = call
      this.leader.assertLeading()
      this.askedAt.set(connector, { ...this.askedAt.get(connector), [question]: Date.now() })
      const spacing = pause(1000 / callsPerSecond, signal)
      try {
        await this.send(call)
        this.answered(name)
      } catch (error) {
        if (!isConnectError(error)) throw error
        log.debug({ connector: name, question, reason: error.message }, 'Kafka Connect did not answer')
      }
      await spacing
    }
  }

  private due(now: number): Call[] {
    const usualMs = this.leader.runtime.settings.warnings.topicsSeconds * 1000
    const calls: Call[] = []
    for (const [name, connector] of this.connectors) {
      const { questions, profile, startedAt } = connector
      const { topics = 0, offsets = 0, backlog = 0 } = this.askedAt.get(connector) ?? {}
      // The pause grows with the time since its start, up to the usual one.
      const pauseMs = Math.min(Math.max((topics - startedAt) / 4, SOONEST_MS), usualMs)
      const add = (question: Question, rank: number): number => calls.push({ name, connector, question, rank })

      if (profile?.tracked && now - topics >= (questions.topics ? SOONEST_MS : pauseMs)) {
        const isFirst = startedAt > 0 && topics < startedAt + usualMs
        add('topics', isFirst ? -startedAt : questions.topics ? topics - usualMs : topics)
      }
      if (questions.offsets && now - offsets >= Math.min(OFFSETS_MS, usualMs)) add('offsets', offsets)
      if (questions.backlog && now - backlog >= SOONEST_MS) add('backlog', backlog)
    }
    return calls.sort((a, b) => a.rank - b.rank)
  }

  private async send({ name, connector, question }: Call): Promise<void> {
    const { runtime, cluster, signal } = this.leader
    const [at, options] = [Date.now(), { signal, timeoutMs: CALL_MS }]
    const { backlog } = connector.questions
    if (question === 'offsets') {
      connector.answers.offsets = { at, entries: await cluster.connect.offsets(name, options) }
    } else if (question === 'topics') {
      const isTracking = at >= this.untrackedUntil
      const topics = isTracking ? await cluster.connect.trackedTopics(name, options) : undefined
      if (isTracking && !topics) this.untrackedUntil = at + runtime.settings.warnings.topicsSeconds * 1000
      connector.reportTopics(at, topics)
    } else if (backlog) connector.answers.backlog = { ...backlog, content: await this.contentOf(backlog) }
  }

  /** It looks for one committed record, and keeps nothing of it. */
  private async contentOf(backlog: Backlog): Promise<BacklogContent> {
    const { runtime, cluster } = this.leader
    if (!readsRecords(cluster.settings)) return 'unreadable'
    const store = runtime.storeOf(cluster.settings.kafka)
    const page = await store.readRecords({ ranges: [backlog], take: 'first', limit: 1, maxFieldBytes: 1 })
    if (page.records.length + page.skipped.length > 0) return 'records'
    return page.complete && page.denied.length === 0 ? 'none' : 'unreadable'
  }
}
