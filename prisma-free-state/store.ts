import { setMaxListeners } from 'node:events'
import { topicAdmin } from './admin/index'
import { BrokerOffsetReader } from './admin/offset-reader'
import { probes } from './admin/probes'
import { recordBrowser } from './browse/browser'
import { unavailable } from './errors'
import { GroupLeadership } from './leader/leadership'
import { Listeners } from './listeners'
import type { StoreOptions } from './options'
import { GroupRelay } from './relay/relay'
import { followTopic } from './table/follower'
import { TopicLookup } from './table/lookup'
import { TopicTable } from './table/table'
import type { Store } from './types'
import { appendRecords } from './write/append'
import { abortHangingTransaction } from './write/hanging-transaction'
import { openProducer, openWriter } from './write/open'

interface Part {
  stop(): Promise<void>
}

/** Connects to nothing yet: each part opens connections of its own when it needs them. */
export function openStore(given: Omit<StoreOptions, 'blocked'>): Store {
  const blocked = new Listeners<[topic: string]>(given.log)
  const options: StoreOptions = { ...given, blocked: (topic) => blocked.call(topic) }
  const parts = new Set<Part>()
  const closing = new AbortController()
  setMaxListeners(0, closing.signal)

  function own<P extends Part>(open: () => P): P {
    closing.signal.throwIfAborted()
    const part = open()
    const stop = part.stop.bind(part)
    part.stop = () => stop().finally(() => parts.delete(part))
    parts.add(part)
    return part
  }

  return {
    ...topicAdmin(options, closing.signal),
    ...probes(options, closing.signal),
    ...recordBrowser(options, closing.signal),
    table: (topic, decode) => own(() => new TopicTable(options, topic, decode)),
    lookup: (topic, decode) => own(() => new TopicLookup(options, topic, decode)),
    relay: (relayOptions) => own(() => new GroupRelay(options, relayOptions)),
    follow: (topic, handler) => own(() => followTopic(options, topic, handler)),
    appendRecords: (to, records) => appendRecords(options, to, records, closing.signal),
    writer: (writerOptions) => own(() => openWriter(options, writerOptions)),
    abortHangingTransaction: (transactionalId, topics) =>
      abortHangingTransaction(options, transactionalId, topics, closing.signal),
    onBlocked: (listener) => blocked.add(listener),
    producer: (producerOptions) => own(() => openProducer(options, producerOptions)),
    offsetReader: () => own(() => new BrokerOffsetReader(options)),
    leadership: ({ groupId, topics }) => own(() => new GroupLeadership(options, groupId, topics)),
    async close() {
      closing.abort(unavailable('The store is closed'))
      await Promise.all([...parts].map((part) => part.stop()))
    },
  }
}
