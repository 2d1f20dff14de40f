import { toLogRecord, type RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import type { StoreOptions } from '@/prisma-free-state/options'
import { configureTopic, unsupportedConfigs } from './configure'
import { createTopic } from './create-topics'
import { describeTopic } from './describe'
import { ensureTopics, listTopics } from './ensure-topics'
import { KeyCounter } from './key-counter'
import { outlineTopics } from './outline'
import { scanTopic } from './scan'
import type { TopicAdmin } from './types'
import { withAdmin } from './with-session'

export function topicAdmin(options: StoreOptions, signal: AbortSignal): TopicAdmin {
  return {
    ensureTopics: (topics) => ensureTopics(options, topics, signal),
    listTopics: () => listTopics(options, signal),
    describeTopic: (topic) => describeTopic(options, topic, signal),
    outlineTopics: (topics) => outlineTopics(options, topics, signal),
    createTopic: (topic, wanted) => createTopic(options, topic, wanted, signal),
    deleteTopic: (topic) =>
      withAdmin(options, signal, `Kafka did not delete ${topic}`, (admin) => admin.deleteTopic(topic)),
    unsupportedConfigs: (topic, configs) => unsupportedConfigs(options, topic, configs, signal),
    configureTopic: (topic, configs) => configureTopic(options, topic, configs, signal),
    scanTopic(topic, handler, scanOptions = {}) {
      const records = (all: RawRecord[]): void => all.forEach((record) => handler.record(toLogRecord(record)))
      return scanTopic(options, topic, { reset: () => handler.reset(), records }, scanOptions, signal)
    },
    async inspectTopic(topic, scanOptions = {}) {
      const counter = new KeyCounter()
      const scan = await scanTopic(options, topic, counter, scanOptions, signal)
      return { ...scan, ...counter.result() }
    },
  }
}
