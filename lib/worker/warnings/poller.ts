import { isConnectError } from '@/lib/adapters/connect/errors'
import { readsRecords } from '@/lib/adapters/settings/schema'
import type { Backlog, BacklogContent } from '@/lib/domain/warnings/facts'
import type { LeaderContext } from '@/lib/worker/context'
import type { Question, TrackedConnector } from './tracked-connector'

const CALL_MS = 5000
const SOONEST_MS = 1000
/** Connect reads offsets on the thread that also takes writes, so one connector's are asked for at most this often. */
const OFFSETS_MS = 30_000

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
  /** Connect has refused to list topics. It is asked again after this time. */
  private untrackedUntil = 0

  constructor(
    private readonly leader: LeaderContext,
    private readonly connectors: ReadonlyMap<string, TrackedConnector>,
    private readonly answered: (name: string) => void,
  ) {}

  /** Makes a second's calls, with no pause between them: each waking costs an idle process more than the call. */
  async ask(): Promise<void> {
    const { runtime, cache, log } = this.leader
    if (cache.problem) return
    const { callsPerSecond } = runtime.settings.warnings
    for (const call of this.due(Date.now(), callsPerSecond)) {
      const { name, connector, question } = call
      this.leader.assertLeading()
      connector.askedAt[question] = Date.now()
      try {
        await this.send(call)
        this.answered(name)
      } catch (error) {
        if (!isConnectError(error)) throw error
        log.debug({ connector: name, question, reason: error.message }, 'Kafka Connect did not answer')
      }
    }
  }

  /** The first `limit` calls. It runs every second over all connectors, so it sorts no others. */
  private due(now: number, limit: number): Call[] {
    const usualMs = this.leader.runtime.settings.warnings.topicsSeconds * 1000
    const calls: Call[] = []
    function add(name: string, connector: TrackedConnector, question: Question, rank: number): void {
      if (calls.length === limit && rank >= calls.at(-1)!.rank) return
      calls.splice(calls.findLastIndex((call) => call.rank <= rank) + 1, 0, { name, connector, question, rank })
      if (calls.length > limit) calls.pop()
    }
    this.connectors.forEach((connector, name) => {
      const { questions, profile, startedAt } = connector
      const { topics, offsets, backlog } = connector.askedAt
      // The pause grows with the time since its start, up to the usual one.
      const pauseMs = Math.min(Math.max((topics - startedAt) / 4, SOONEST_MS), usualMs)
      if (profile?.tracked && now - topics >= (questions.topics ? SOONEST_MS : pauseMs)) {
        const isFirst = startedAt > 0 && topics < startedAt + usualMs
        add(name, connector, 'topics', isFirst ? -startedAt : questions.topics ? topics - usualMs : topics)
      }
      if (questions.offsets && now - offsets >= Math.min(OFFSETS_MS, usualMs)) add(name, connector, 'offsets', offsets)
      if (questions.backlog && now - backlog >= SOONEST_MS) add(name, connector, 'backlog', backlog)
    })
    return calls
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
