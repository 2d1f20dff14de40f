import kafkajs from 'kafkajs'
import { version } from 'kafkajs/package.json'
import { expect, test } from 'vitest'
import { createCluster } from './cluster'

const newKafka = () => new kafkajs.Kafka({ brokers: ['127.0.0.1:1'] })

test('kafkajs is the version whose internals this folder knows', () => {
  expect(version).toBe('2.2.4')
})

test('a cluster can be had without a consumer group, and creates no topic', () => {
  const cluster = createCluster(newKafka())
  const broker = cluster.brokerPool.createBroker({ connectionPool: { connectionTimeout: 1 }, logger: cluster.logger })
  expect(broker.allowAutoTopicCreation).toBe(false)
})
