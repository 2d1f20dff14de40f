import kafkajs, { type Message } from 'kafkajs'
import { test as base } from '@/e2e/store/fixtures'

export { expect, unique } from '@/e2e/store/fixtures'

export const test = base.extend<{ produce: (topic: string, ...messages: Message[]) => Promise<unknown> }>({
  /** Unlike kcat, it sets each record's partition and timestamp. */
  async produce({ stack }, use) {
    const kafka = new kafkajs.Kafka({ brokers: stack.brokers, logLevel: kafkajs.logLevel.NOTHING })
    const producer = kafka.producer({
      allowAutoTopicCreation: false,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    })
    await producer.connect()
    await use((topic, ...messages) => producer.send({ topic, messages }))
    await producer.disconnect()
  },
})
