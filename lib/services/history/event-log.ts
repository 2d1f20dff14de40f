import { eventSchema, type HistoryEvent } from '@/lib/adapters/records/history'
import { decodeJson } from '@/lib/adapters/records/json-record'
import { marksLine, stateLine, type MarkChanges, type StateChange } from '@/lib/contract/event-words'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { LogHandler, LogRecord } from '@/prisma-free-state/types'
import { CompressedBlocks, type BlockRange } from './compressed-blocks'
import { RequestHistory } from './request-history'

/** The last moment that a `Date` can hold. */
const MAX_TIME = 8.64e15

/** What filters need of an event. The rest is parsed on demand. */
export interface IndexedEvent extends BlockRange {
  id: string
  offset: number
  at: number
  cluster: string
  name: string
  /** Empty for none, as is `actor`. */
  team: string
  action: string
  actor: string
  approver: string | undefined
  unverified: boolean
  /** Whatever else search finds it by, such as its comments. */
  text: string
  before: string | undefined
  after: string | undefined
}

/** The history topic in memory. An event that comes again with the same id is kept once. */
export class EventLog implements LogHandler {
  requests = new RequestHistory()
  private byId = new Map<string, IndexedEvent>()
  private words = new Map<string, string>()
  /** For each connector with marks, when each key was last seen marked as secret. */
  private marks = new Map<string, Map<string, number>>()
  private readonly blocks = new CompressedBlocks()

  constructor(private readonly retentionMs: number) {}

  reset(): void {
    this.requests = new RequestHistory()
    this.byId = new Map()
    this.words = new Map()
    this.marks = new Map()
  }

  record({ value, offset }: Pick<LogRecord, 'value' | 'offset'>): void {
    const event = decodeJson(eventSchema, value)
    if (!value || !event || this.byId.has(event.id) || this.expired(event) || event.at > MAX_TIME) return
    this.noteMarks(event)
    this.requests.note(event, offset)
    const { block, start, end } = this.blocks.put(value)
    this.byId.set(event.id, {
      block,
      start,
      end,
      id: event.id,
      offset,
      at: event.at,
      cluster: this.shared(event.cluster),
      name: this.shared(event.name),
      team: this.shared(teamOf(event) ?? ''),
      action: this.shared(event.action),
      actor: this.shared(event.actor?.name ?? ''),
      approver: event.approver && this.shared(event.approver.name),
      unverified: event.unverified ?? false,
      text: textOf(event),
      before: event.before?.revision,
      after: event.after?.revision,
    })
  }

  /** Kafka drops whole segments, and tells no reader, so retention is kept here too. */
  dropExpired(): void {
    for (const entry of this.byId.values()) if (this.expired(entry)) this.byId.delete(entry.id)
  }

  newestFirst(): IndexedEvent[] {
    const cutoff = Date.now() - this.retentionMs
    return [...this.byId.values()].filter(({ at }) => at >= cutoff).reverse()
  }

  /** One connector's events, newest first. */
  of({ cluster, name }: ConnectorKey): IndexedEvent[] {
    return this.newestFirst().filter((entry) => entry.name === name && entry.cluster === cluster)
  }

  read(entry: IndexedEvent): HistoryEvent {
    return decodeJson(eventSchema, this.blocks.get(entry))!
  }

  /** The keys of a connector that any event from this time on has marked as secret. */
  marksSince({ cluster, name }: ConnectorKey, since: number): string[] {
    return [...(this.marks.get(`${cluster}/${name}`) ?? [])].flatMap(([key, at]) => (at >= since ? key : []))
  }

  private noteMarks({ cluster, name, at, before, after }: HistoryEvent): void {
    const id = `${cluster}/${name}`
    const note = (key: string, time: number): void => {
      const times = this.marks.get(id) ?? new Map<string, number>()
      this.marks.set(id, times.set(key, Math.max(time, times.get(key) ?? 0)))
    }
    // The event that lifts a mark may bring a value that is no secret.
    for (const key of before?.markedSecret ?? []) note(key, at - 1)
    for (const key of after?.markedSecret ?? []) note(key, at)
  }

  private expired({ at }: { at: number }): boolean {
    return at < Date.now() - this.retentionMs
  }

  private shared(word: string): string {
    if (!this.words.has(word)) this.words.set(word, word)
    return this.words.get(word)!
  }
}

/** Undefined if the event leaves the marks as they are. */
export function markChanges({ before, after }: HistoryEvent): MarkChanges | undefined {
  if (!after) return undefined
  const [had, has] = [before?.markedSecret ?? [], after.markedSecret ?? []]
  const [added, removed] = [has.filter((key) => !had.includes(key)), had.filter((key) => !has.includes(key))]
  return added.length + removed.length > 0 ? { added, removed } : undefined
}

/** Undefined if the run state stays, or if the event's action says it already. */
export function stateChangeOf({ action, before, after }: HistoryEvent): StateChange | undefined {
  if (!before || !after || before.state === after.state || ['pause', 'stop', 'resume'].includes(action))
    return undefined
  return { before: before.state, after: after.state }
}

function textOf(event: HistoryEvent): string {
  const { comment, approverComment, request, before } = event
  const [marks, state] = [markChanges(event), stateChangeOf(event)]
  const formerTeam = before?.team !== teamOf(event) && before?.team
  return [comment, approverComment, request, formerTeam, marks && marksLine(marks), state && stateLine(state)]
    .filter(Boolean)
    .join('\n')
}

export function teamOf({ team, after, before }: HistoryEvent): string | null {
  return team ?? (after ?? before)?.team ?? null
}
