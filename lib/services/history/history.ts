import { eventMessage, type NewEvent } from '@/lib/adapters/records/history'
import type { Runtime } from '@/lib/adapters/runtime'
import { DAY_MS, HOUR_MS, repeat } from '@/lib/base/time'
import type { Producer, Reader } from '@/prisma-free-state/types'
import { EventLog } from './event-log'

const CATCH_UP_MS = 3000

/** Follows the history topic. Readiness does not wait for it: a long history must not keep the registry away. */
export class History {
  readonly log: EventLog
  private readonly reader: Reader
  private readonly producer: Producer

  constructor({ settings, store, topics }: Runtime, signal: AbortSignal) {
    this.log = new EventLog(settings.kafka.historyDays * DAY_MS)
    this.reader = store.follow(topics.history, this.log)
    this.producer = store.producer()
    void repeat(() => this.log.dropExpired(), HOUR_MS, signal)
  }

  /** Resolves to whether the log holds every event committed before this call, on whichever replica. */
  catchUp(): Promise<boolean> {
    return this.reader.readToEnd({ timeoutMs: CATCH_UP_MS }).then(
      () => true,
      () => false,
    )
  }

  /** For an event that goes with no record. Any other belongs in its record's transaction. */
  append(event: NewEvent): Promise<void> {
    return this.producer.send([eventMessage(this.reader.topic, event)])
  }
}
