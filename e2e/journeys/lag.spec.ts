import { execFile } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import kafkajs from 'kafkajs'
import { violations } from '@/e2e/support/axe'
import { TOOLS } from '@/e2e/support/bundles'
import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { scriptsRun } from '@/e2e/support/pages'
import type { Stack } from '@/e2e/support/stack'
import { resolveBundle } from '@/lib/entry/demo/jars'

/** The rows of `kafka-consumer-groups.sh --describe`: topic, partition, committed offset, end and lag. */
async function describeGroup({ jars, brokers, jvmFlags }: Stack, group: string) {
  const classPath = [await resolveBundle(TOOLS), jars.kafka].map((folder) => join(folder, '*')).join(delimiter)
  const { stdout } = await promisify(execFile)('java', [
    ...[...jvmFlags, '-XX:TieredStopAtLevel=1', '-cp', classPath],
    'org.apache.kafka.tools.consumer.group.ConsumerGroupCommand',
    ...['--bootstrap-server', brokers.join(), '--describe', '--group', group, '--timeout', '30000'],
  ])
  const rows = stdout.split('\n').filter((line) => line.startsWith(`${group} `))
  return rows.map((line) => line.split(/\s+/).slice(1, 6)).sort()
}

test("a paused sink's lag grows, equals what Kafka's own tool prints, and is unknown while its Kafka is away", async ({
  deploy,
  stack,
  topics,
  connect,
  kcat,
  kafkaProxy,
  page,
}) => {
  const [name, other, group] = [unique('behind'), unique('unmanaged'), unique('own-group')]
  const topic = `payments.${name}`
  const [patchbay] = await Promise.all([
    deploy({
      settings(s) {
        s.lag = { sampleSeconds: 1 }
        s.kafkaClusters = { ...s.kafkaClusters, data: { brokers: kafkaProxy.brokers } }
        s.clusters.dev.kafka = 'data'
      },
    }),
    topics.create(topic, {}, 2),
  ])
  const api = patchbay.api('engineer')
  const lagOf = async (of: string) => (await api.request('GET', `/api/v1/clusters/dev/connectors/${of}/lag`)).body
  const producer = new kafkajs.Kafka({
    brokers: stack.brokers,
    connectionTimeout: 10_000,
    logLevel: kafkajs.logLevel.NOTHING,
  }).producer({ transactionalId: name, maxInFlightRequests: 1, idempotent: true, transactionTimeout: 120_000 })
  const begin = async (...partitions: number[]) => {
    const transaction = await producer.transaction()
    await transaction.send({ topic, messages: partitions.map((partition) => ({ partition, value: 'x' })) })
    return transaction
  }

  await patchbay.startSession(page, 'engineer')
  try {
    await producer.connect()
    await (await begin(0, 0, 1)).commit()
    expect((await api.put(name, { config: quietSinkConfig({ topics: topic }) })).status).toBe(201)
    await connect.put(
      other,
      quietSinkConfig({ 'topics.regex': `payments[.]${name}.*`, 'consumer.override.group.id': group }),
    )
    await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}`)
    await scriptsRun(page)
    const panel = page.getByRole('region', { name: 'Lag' })
    const total = panel.getByRole('definition')
    const rows = () =>
      panel
        .locator('tbody tr')
        .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)))

    await test.step('a sink is measured by its pattern and its own group, managed or not', async () => {
      await expect
        .poll(() => lagOf(other))
        .toMatchObject({
          group,
          total: expect.any(Number),
          partitions: [{ topic, end: 3 }, { end: 2 }],
        })
    })

    await test.step('it grows while the sink is paused', async () => {
      await expect.poll(async () => (await rows()).map((row) => Number(row[2]) > 0)).toEqual([true, true])
      await page.getByRole('button', { name: 'Pause' }).click()
      await expect.poll(() => connect.taskStates(name)).toEqual(['PAUSED'])
      const grow = async () => {
        await (await begin(0, 0, 0, 1)).commit()
        return panel.getByText('Growing').count()
      }
      await expect.poll(grow).toBe(1)
      await expect(panel.getByRole('img', { name: /^Total lag over the last/ })).toBeVisible()
    })

    await test.step('markers, aborted records and an open transaction count as they do for Kafka', async () => {
      await (await begin(1, 1)).abort()
      const open = await begin(0, 1)
      // The sink learns of a new partition only with its next metadata, minutes later.
      await topics.withAdmin((admin) => admin.createPartitions({ topicPartitions: [{ topic, count: 3 }] }))
      await expect.poll(async () => (await rows())[2]?.[3]).toBe('0')
      for (const key of ['gone', 'first', 'second']) await kcat.produce(topic, key, 'x', { args: ['-p', '2'] })
      await topics.withAdmin(async (admin) => {
        // KafkaJS deletes records only of a topic whose metadata it has loaded.
        await admin.fetchTopicOffsets(topic)
        await admin.deleteTopicRecords({ topic, partitions: [{ partition: 2, offset: '1' }] })
      })
      const printed = await describeGroup(stack, `connect-${name}`)
      expect(printed.map(([, partition]) => partition)).toEqual(['0', '1'])
      await expect.poll(rows).toEqual([...printed, [topic, '2', 'None', '3', '2']])
      await expect(total).toHaveText(String(Number(printed[0]![4]) + Number(printed[1]![4]) + 2))
      await open.abort()
      expect(await violations(page, { within: 'section:has([aria-label="Lag by partition"])' })).toEqual([])
    })

    await test.step("it comes from the Connect cluster's Kafka, and not from the registry's", async () => {
      await kafkaProxy.cut()
      await expect(total).toHaveText('Unknown')
      expect(await lagOf(name)).toMatchObject({ total: null, partitions: [], problem: 'Kafka did not answer.' })
      await kafkaProxy.restore()
      await expect(total).toHaveText(/^[1-9]\d*$/)
    })
  } finally {
    await producer.disconnect()
  }
})
