import { storeOptions, type Benchmark } from '@/e2e/bench/bench'
import { typicalConnector } from '@/e2e/bench/configs'
import { median, range } from '@/e2e/bench/measure'
import { count, duration, times } from '@/e2e/bench/report'
import { startWireProxy } from '@/e2e/store/wire-proxy'
import { commitAll } from '@/e2e/support/groups'
import { unique } from '@/e2e/support/names'
import { sampledFleet } from '@/e2e/support/sampled-fleet'
import { topicAdmin } from '@/e2e/support/topics'
import { openStore } from '@/prisma-free-state'

const [FEW, MANY] = [100, 10_000]
/** One broker takes minutes to make 10,000 topics, so the connectors share these. */
const TOPICS = 500
const SAMPLES = 7

/** Half of the connectors are sinks, each with a real group. A proxy counts the requests that reach the broker. */
export const traffic: Benchmark = async (bench) => {
  const { brokers } = bench.stack
  const prefix = unique('traffic')
  const topics = range(TOPICS).map((index) => `${prefix}.${index}`)
  const connectors = range(MANY).map((index) => ({
    name: `${prefix}-${index}`,
    config: { ...typicalConnector(index).config, topics: topics[Math.floor(index / 2) % TOPICS]! },
  }))
  const admin = topicAdmin(brokers)
  await admin.withAdmin((client) =>
    client.createTopics({ topics: topics.map((topic) => ({ topic })), waitForLeaders: false, timeout: 30_000 }),
  )
  bench.atClose(() => admin.delete(...topics))
  await admin.untilServed(topics.at(-1)!)
  const sinks = connectors.filter((_, index) => index % 2)
  await commitAll(
    brokers,
    sinks.map(({ name, config }) => ({ group: `connect-${name}`, topic: config.topics, offset: 0 })),
  )
  const wire = await startWireProxy(bench.stack)
  bench.atClose(wire.close)

  async function measure(size: number) {
    const store = openStore(storeOptions(wire.brokers))
    bench.atClose(() => store.close())
    const sampler = await sampledFleet(store, connectors.slice(0, size))
    await sampler.sample('dev')
    const [before, cpu] = [wire.total(), [] as number[]]
    while (cpu.length < SAMPLES) {
      const start = process.cpuUsage()
      await sampler.sample('dev')
      const { user, system } = process.cpuUsage(start)
      cpu.push((user + system) / 1000)
    }
    const rates = [...sampler.entries('dev')].filter(([, { perSecond }]) => perSecond !== null).length
    const commits = sampler.lag.entries('dev').filter(([, { partitions }]) => partitions[0]?.committed === 0).length
    if (rates !== size || commits !== size / 2)
      throw new Error(`Of ${size}, ${rates} have a rate and ${commits} a commit.`)
    return { calls: (wire.total() - before) / SAMPLES, cpuMs: median(cpu) }
  }
  const [few, many] = [await measure(FEW), await measure(MANY)]
  return [
    {
      work: `Traffic and lag, Kafka calls a sample, ${count(MANY)} connectors`,
      patchbay: count(many.calls),
      baseline: `${count(few.calls)}, with ${FEW}`,
      ratio: times(many.calls / few.calls),
      target: { text: 'no more', met: many.calls <= few.calls },
    },
    {
      work: 'The same, CPU time a sample',
      patchbay: duration(many.cpuMs),
      baseline: `${duration(few.cpuMs)}, with ${FEW}`,
    },
  ]
}
