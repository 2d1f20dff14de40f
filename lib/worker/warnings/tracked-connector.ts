import { isDeepStrictEqual } from 'node:util'
import type { Activity } from '@/lib/adapters/records/activity'
import { FORMAT } from '@/lib/adapters/records/revision'
import { decideWarnings, lastingMemory, type WarningState } from '@/lib/domain/warnings/decide'
import type { Answers, Questions, WarningFacts } from '@/lib/domain/warnings/facts'
import type { Profile } from './profile'

/** A record has to fit into one Kafka batch. */
const MAX_TOPICS = 1000

export type Question = 'topics' | 'offsets' | 'backlog'

/** What the leader knows of one connector between two decisions. */
export class TrackedConnector {
  profile?: Profile
  answers: Answers = {}
  questions: Questions = {}
  readonly askedAt: Record<Question, number> = { topics: 0, offsets: 0, backlog: 0 }
  /** When this leader saw it start or change. Zero if it has run as it is since before. */
  startedAt = 0
  private state: WarningState
  private decided = false
  private naming?: string
  private namedBySecret?: true
  /** Nobody knows under which config Connect saw the topics that it will report first. */
  private unknownPast: boolean

  /** `isNew` says that Connect did not have it when this process took the lead. */
  constructor(
    stored: Activity | undefined,
    private readonly isNew: boolean,
  ) {
    this.state = { warnings: stored?.warnings ?? [], memory: { ...stored?.memory } }
    this.naming = stored?.naming
    this.namedBySecret = stored?.namedBySecret
    this.unknownPast = !isNew && (!stored?.topics || stored.topics.length >= MAX_TOPICS)
    if (stored?.topics) this.answers.topics = { at: 0, changedAt: 0, names: stored.topics }
  }

  /** Takes Connect's list of topics, or undefined if it tracks none. */
  reportTopics(at: number, reported: string[] | undefined): void {
    const { topics: last } = this.answers
    const changedAt = last && isDeepStrictEqual(last.names, reported) ? last.changedAt : Date.now()
    this.answers.topics = { at, changedAt, names: reported }
    if (!reported || !this.unknownPast) return
    this.unknownPast = false
    this.excuse(reported.filter((topic) => this.profile?.mayWrite?.(topic) === false))
  }

  /** Gives the connector's record as it should be now, or null if it needs none. */
  decide(profile: Profile, facts: Omit<WarningFacts, 'expected' | keyof Answers>): Activity | null {
    this.follow(profile, facts.now)
    const topics = this.answers.topics && { ...this.answers.topics, names: this.shownTopics() }
    // That it has written is no secret, whatever the topics are called.
    if (this.answers.topics?.names?.length && profile.expected.direction === 'source') this.state.memory.wrote = true

    const wasRunning = this.state.memory.runningSince !== undefined
    const { questions, ...state } = decideWarnings(
      { ...facts, ...this.answers, topics, expected: profile.expected },
      this.state,
    )
    if (!wasRunning && state.memory.runningSince && (this.isNew || this.decided)) this.startedAt = facts.now
    this.decided = true
    this.state = state
    this.questions = questions

    const listed = profile.tracked && !profile.namedBySecret ? topics?.names?.slice(0, MAX_TOPICS) : undefined
    const memory = lastingMemory(state, facts.now)
    const { naming, namedBySecret } = this
    const isEmpty =
      !listed && !namedBySecret && state.warnings.length === 0 && Object.values(memory).every((each) => !each)
    if (isEmpty) return null
    const record = { format: FORMAT, topics: listed, warnings: state.warnings, naming, namedBySecret, memory }
    return JSON.parse(JSON.stringify(record)) as Activity
  }

  private follow(profile: Profile, now: number): void {
    if (profile === this.profile) return
    const edited = this.profile !== undefined && this.profile.digest !== profile.digest
    if (edited || (this.isNew && !this.profile)) this.startedAt = now
    if (edited) this.state.memory = { ...this.state.memory, runningSince: undefined }
    const before = this.shownTopics()
    this.profile = profile
    if (profile.namedBySecret) this.namedBySecret = true
    // Connect never drops a topic from its list, so what it has reported so far is put down to the old config.
    if (this.naming && this.naming !== profile.naming) {
      this.excuse(before ?? [])
      this.unknownPast ||= !before
    }
    this.naming = profile.naming
  }

  private excuse(topics: string[]): void {
    const outside = topics.filter((topic) => this.profile?.expected.isOutside(topic))
    const all = [...new Set([...(this.state.memory.earlierTopics ?? []), ...outside])]
    if (all.length > 0) this.state.memory.earlierTopics = all.slice(0, MAX_TOPICS)
  }

  /** After a config that named topics with a secret, only those count that today's config accounts for. */
  private shownTopics(): string[] | undefined {
    const names = this.answers.topics?.names
    if (!this.namedBySecret) return names
    return names?.filter((topic) => !this.profile?.namedBySecret && this.profile?.mayWrite?.(topic))
  }
}
