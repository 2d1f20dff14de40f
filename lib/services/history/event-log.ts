import { eventSchema, type HistoryEvent } from '@/lib/adapters/records/history'
import { decodeJson } from '@/lib/adapters/records/json-record'
import { marksLine, stateLine, type MarkChanges, type StateChange } from '@/lib/contract/event-words'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { LogHandler, LogRecord } from '@/prisma-free-state/types'
import { hashOf, HashSet } from './hash-set'
import { IndexChunk } from './index-chunk'
import { RequestHistory } from './request-history'

/** The last moment that a `Date` can hold. */
const MAX_TIME = 8.64e15
/** About two million events. Past it the oldest leave the index, a tenth at a time, and stay in Kafka. */
const MAX_INDEX_BYTES = 128 * 1024 * 1024
const MAX_TEXT = 5000
/** Twice the usual. Such chunks lose their comments before any event leaves the index. */
const LARGE_CHUNK_BYTES = 160 * 1024
const MARK_OVERHEAD = 100

/** What many events have in common, and filters go by. */
export interface EventKind {
  cluster: string
  /** Empty for none, as is `actor`. */
  team: string
  action: string
  actor: string
  approver: string | undefined
  unverified: boolean
  holdsRecord: boolean
}

/** Where an event lies in the topic, and in the index. `History.read` gives the event. */
export interface IndexedEvent {
  offset: number
  at: number
  /** Its size in the topic. */
  bytes: number
  idHash: number
  kind: EventKind
  chunk: IndexChunk
  row: number
}

export function textsOf({ chunk, row }: IndexedEvent): Record<'name' | 'text' | 'before' | 'after', string> {
  const [name, text, before, after] = chunk.texts()[row]!
  return { name, text, before, after }
}

/**
 * An index of the history topic, which takes about 80 bytes for an event of any size. Kafka holds the events. One that
 * comes again with the same id is indexed once.
 */
export class EventLog implements LogHandler {
  requests = new RequestHistory()
  /** The oldest events, which the index had no room for: the newest one's time, and their offsets, `to` excluded. */
  omitted: { until: number; from: number; to: number } | undefined
  /** By actor's id: the memory for the keys that this actor has newly marked as secret. */
  readonly markBytes = new Map<string, number>()
  /** The oldest first. The list is replaced when chunks leave, so a reader can go on with the one that it has. */
  private chunks: IndexChunk[] = []
  private ids = new HashSet()
  private readonly kinds: EventKind[] = []
  private readonly kindPositions = new Map<string, number>()
  /** For each connector with marks, when each key was last seen marked as secret. */
  private marks = new Map<string, Map<string, number>>()

  constructor(
    readonly retentionMs: number,
    private readonly maxBytes = MAX_INDEX_BYTES,
  ) {}

  reset(): void {
    this.requests = new RequestHistory()
    this.marks = new Map()
    this.markBytes.clear()
    this.omitted = undefined
    this.chunks = []
    this.ids = new HashSet()
  }

  /** Returns the hash of its id, if the record is an event that was not known. */
  record({ value, offset }: Pick<LogRecord, 'value' | 'offset'>): number | undefined {
    const event = decodeJson(eventSchema, value)
    if (!value || !event || event.at < Date.now() - this.retentionMs || event.at > MAX_TIME) return undefined
    const id = hashOf(event.id)
    if (!this.ids.add(id)) return undefined
    this.noteMarks(event)
    this.requests.note(event, offset)
    if (this.chunks.at(-1)?.full !== false) this.chunks.push(new IndexChunk())
    const chunk = this.chunks.at(-1)!
    const { name, at, before, after } = event
    const numbers = { offset, at, id, name: hashOf(name), bytes: value.length, kind: this.kindOf(event) }
    chunk.add(numbers, [name, textOf(event).slice(0, MAX_TEXT), before?.revision ?? '', after?.revision ?? ''])
    if (chunk.full) this.makeRoom()
    return id
  }

  /** Kafka drops whole segments, and tells no reader, so retention is kept here too. */
  dropExpired(): void {
    const cutoff = Date.now() - this.retentionMs
    if (this.omitted && this.omitted.until < cutoff) this.omitted = undefined
    const kept = this.chunks.filter(({ at }) => at.some((time) => time >= cutoff))
    if (kept.length < this.chunks.length) this.keep(kept)
  }

  /** The events of one name or of all, newest first, a thousand or so at a time. Share the turn between those. */
  *newestFirst(name?: string): Generator<IndexedEvent[]> {
    const [cutoff, wanted] = [Date.now() - this.retentionMs, name === undefined ? undefined : hashOf(name)]
    for (const chunk of this.chunks.toReversed()) {
      const entries: IndexedEvent[] = []
      for (let row = chunk.length - 1; row >= 0; row--) {
        const at = chunk.at[row]!
        if (at < cutoff || (wanted !== undefined && chunk.name[row] !== wanted)) continue
        const kind = this.kinds[chunk.kind[row]!]!
        entries.push({
          offset: chunk.offset[row]!,
          at,
          bytes: chunk.bytes[row]!,
          idHash: chunk.id[row]!,
          kind,
          chunk,
          row,
        })
      }
      if (entries.length > 0) yield entries
    }
  }

  /** One connector's events, newest first. */
  of({ cluster, name }: ConnectorKey): IndexedEvent[] {
    return [...this.newestFirst(name)].flat().filter(({ kind }) => kind.cluster === cluster)
  }

  /** The keys of a connector that any event from this time on has marked as secret. */
  marksSince({ cluster, name }: ConnectorKey, since: number): string[] {
    return [...(this.marks.get(`${cluster}/${name}`) ?? [])].flatMap(([key, at]) => (at >= since ? key : []))
  }

  private makeRoom(): void {
    while (this.chunks.reduce((sum, { size }) => sum + size, 0) > this.maxBytes) {
      const large = this.chunks.find(({ size, hasComments }) => hasComments && size > LARGE_CHUNK_BYTES)
      if (large) large.dropComments()
      else {
        const leaving = Math.ceil(this.chunks.length / 10)
        const { at, offset } = this.chunks[leaving - 1]!
        const from = this.omitted?.from ?? this.chunks[0]!.offset[0]!
        this.omitted = { until: Math.max(...at), from, to: offset.at(-1)! + 1 }
        this.keep(this.chunks.slice(leaving))
      }
    }
  }

  private noteMarks({ cluster, name, at, actor, before, after, request, markedSecret = [] }: HistoryEvent): void {
    const id = `${cluster}/${name}`
    const charge = (key: string): void => {
      if (actor) this.markBytes.set(actor.id, (this.markBytes.get(actor.id) ?? 0) + key.length + MARK_OVERHEAD)
    }
    for (const key of markedSecret) if (!this.requests.marksOf(request).includes(key)) charge(key)
    const note = (key: string, time: number): void => {
      const times = this.marks.get(id) ?? new Map<string, number>()
      if (!times.has(key)) charge(key)
      this.marks.set(id, times.set(key, Math.max(time, times.get(key) ?? 0)))
    }
    // The event that lifts a mark may bring a value that is no secret.
    for (const key of before?.markedSecret ?? []) note(key, at - 1)
    for (const key of after?.markedSecret ?? []) note(key, at)
  }

  private kindOf(event: HistoryEvent): number {
    const { cluster, action, actor, approver, unverified = false, before, after } = event
    const doers = { actor: actor?.name ?? '', approver: approver?.name, unverified }
    const kind = { cluster, team: teamOf(event) ?? '', action, ...doers, holdsRecord: Boolean(before ?? after) }
    const key = JSON.stringify(kind)
    if (!this.kindPositions.has(key)) this.kindPositions.set(key, this.kinds.push(kind) - 1)
    return this.kindPositions.get(key)!
  }

  private keep(chunks: IndexChunk[]): void {
    this.chunks = chunks
    // The ids of events that have left only take room, and a million take 0.2 s to add anew.
    if (this.ids.size < 1.5 * chunks.reduce((sum, { length }) => sum + length, 0)) return
    this.ids = new HashSet()
    for (const { id, length } of chunks) for (const each of id.subarray(0, length)) this.ids.add(each)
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
