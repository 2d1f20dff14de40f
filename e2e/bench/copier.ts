import kafkajs from 'kafkajs'

/** A process that copies a topic as kafkajs's manual would, with no transaction, and prints how long it took. */

const [brokers = '', input = '', output = '', records] = process.argv.slice(2)
/** So that a batch fits a topic's default size limit. */
const FETCH_BYTES = 1_000_000

const kafka = new kafkajs.Kafka({ brokers: brokers.split(','), logLevel: kafkajs.logLevel.NOTHING })
const consumer = kafka.consumer({ groupId: output, maxBytesPerPartition: FETCH_BYTES, maxWaitTimeInMs: 100 })
const producer = kafka.producer({ allowAutoTopicCreation: false })
let [start, copied] = [0, 0]
consumer.on(consumer.events.GROUP_JOIN, () => (start ||= performance.now()))
consumer.on(consumer.events.CRASH, ({ payload }) => {
  console.error(payload.error)
  process.exit(1)
})

await Promise.all([consumer.connect(), producer.connect()])
await consumer.subscribe({ topic: input, fromBeginning: true })
await consumer.run({
  partitionsConsumedConcurrently: 4,
  async eachBatch({ batch: { partition, messages } }) {
    const copies = messages.map(({ key, value, headers, timestamp }) => ({ key, value, headers, timestamp, partition }))
    await producer.send({ topic: output, acks: -1, messages: copies })
    copied += messages.length
    if (copied >= Number(records)) process.stdout.write(String(performance.now() - start), () => process.exit(0))
  },
})
