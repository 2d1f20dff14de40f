import type { Benchmark } from '@/e2e/bench/bench'
import { interleave, median, timed, until } from '@/e2e/bench/measure'
import { atMost } from '@/e2e/bench/report'
import { numbered, PICKS_TEXT, post, postingSink } from '@/e2e/runs/support'
import { connectClient } from '@/e2e/support/connect'
import { kcatClient } from '@/e2e/support/kcat'
import { unique } from '@/e2e/support/names'
import { startReceiver } from '@/lib/entry/demo/receiver'

const WARM_UP = 5
const ROUNDS = 15
const RECORDS = 20
const POLL = { everyMs: 5, withinMs: 30_000 }

/** Both sides run one HTTP sink with a JSON converter, a transform and a dead-letter topic, on a Connect that has no other. */
export const trial: Benchmark = async (bench) => {
  const connect = connectClient(await bench.connect())
  const deployment = await bench.deployment(connect.url)
  const [receiver, api, topic] = [await startReceiver(), deployment.api('engineer'), `payments.${unique('tried')}`]
  bench.atClose(receiver.close)
  await Promise.all([deployment.start({ only: 'web' }), deployment.start({ only: 'worker' })])
  await kcatClient(bench.stack.brokers).produceAll(
    topic,
    numbered(RECORDS, (id) => ({ id, text: `order ${id}` })),
  )
  await until('the worker', async () => (await api.request('GET', '/api/v1/clusters')).body.items[0].condition === 'ok')
  const config = (round: number) =>
    postingSink(topic, receiver, { ...PICKS_TEXT, 'errors.deadletterqueue.topic.name': `${topic}.dead-${round}` })
  const emptied = () => until('an empty Connect', async () => (await connect.names()).length === 0, { everyMs: 500 })

  const samples = await interleave(WARM_UP + ROUNDS, {
    async ours(round) {
      await emptied()
      return timed(async () => {
        const { body, text } = await post(api, 'tried', '/trial', { config: config(round) })
        if (body.records?.length !== RECORDS) throw new Error(`A trial answered ${text}`)
      })
    },
    async direct(round) {
      await emptied()
      receiver.requests.length = 0
      const ms = await timed(async () => {
        await connect.put(`put-${round}`, config(round))
        await until('the first record', async () => receiver.requests.length > 0, POLL)
      })
      await until('the last record', async () => receiver.requests.length === RECORDS, POLL)
      await connect.delete(`put-${round}`)
      return ms
    },
  })
  const [ours, direct] = [samples.ours, samples.direct].map((all) => median(all.slice(WARM_UP)))
  return [
    {
      work: `A sink's trial of ${RECORDS} records, median of ${ROUNDS}`,
      ...atMost(2, ours!, direct!, 'a PUT to Connect, until its first record arrives'),
    },
  ]
}
