import { toLogRecord } from '@/prisma-free-state/kafkajs/raw-record'
import type { StoreOptions } from '@/prisma-free-state/options'
import { TopicReader } from './reader'
import type { LogHandler, Reader } from './types'

/** Hands over every committed record. One that the handler throws on is logged and passed, never delivered twice. */
export function followTopic(options: StoreOptions, topic: string, handler: LogHandler): Reader {
  return new TopicReader(options, topic, {
    reset: () => handler.reset(),
    replayed: () => {},
    records(records) {
      for (const record of records) {
        try {
          handler.record(toLogRecord(record))
        } catch (err) {
          options.log.warn({ err, topic, offset: record.offset }, 'A record could not be handled')
        }
      }
    },
  })
}
