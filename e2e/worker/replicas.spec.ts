import { expect, test, unique } from '@/e2e/support/fixtures'
import { leads } from '@/e2e/support/leader'
import { isGone, PERIOD, run, save, through, ticks, writes } from './observe'

test('a standby takes over a frozen, a stopped and a killed leader, and the one that wakes writes nothing', async ({
  deploy,
  connect,
  connectProxy,
}) => {
  const patchbay = await deploy({ start: false })
  const admin = patchbay.api('admin')
  const [doomed, meanwhile, afterStop, afterKill] = [unique('doomed'), unique('a'), unique('b'), unique('c')]
  const [first] = await Promise.all([
    patchbay.start({ only: 'worker', settings: through(connectProxy) }),
    patchbay.start({ only: 'web' }),
  ])
  await run(admin, doomed)
  const second = await patchbay.start({ only: 'worker' })

  await test.step('frozen one answer away from a DELETE', async () => {
    // A pass asks for `/` once, so the second call is the check that precedes a deletion.
    const roots = connectProxy.hold({ method: 'GET', path: /^\/$/ }, 'after')
    await admin.delete(doomed)
    await expect.poll(roots.hits, { intervals: [50] }).toBeGreaterThan(1)
    first.freeze()
    roots.release()
    connectProxy.calls.length = 0
    await isGone(admin, doomed)
    await run(admin, meanwhile)

    first.thaw()
    await expect.poll(first.logs, { intervals: [50] }).toContain('Stopped leading this cluster')
    expect([await leads(first), await leads(second)]).toEqual([false, true])
    expect(writes(connectProxy)).toEqual([])
  })

  await test.step('stopped cleanly', async () => {
    await second.stop()
    expect(await second.exited).toBe(0)
    await run(admin, afterStop)
    expect(writes(connectProxy)).toEqual(['POST /connectors'])
  })

  await test.step('killed', async () => {
    const third = await patchbay.start({ only: 'worker' })
    expect(await leads(third)).toBe(false)
    await first.kill()
    await run(admin, afterKill)
    expect(await connect.state(afterKill)).toBe('RUNNING')
  })
})

test("a leader that is cut off from Kafka does not write its claim after the next leader's", async ({
  deploy,
  connectProxy,
  kafkaProxy,
  kcat,
}) => {
  const patchbay = await deploy({ start: false })
  const name = unique('ticks')
  const declare = (period: string) => kcat.produce(patchbay.topics.registry, name, ticks(name, { [PERIOD]: period }))
  const claimedPeriods = async () =>
    (await kcat.read(patchbay.topics.status))
      .filter(({ key }) => key === `claim/dev/${name}`)
      .map(({ value }) => JSON.parse(value!).record.config[PERIOD])
  const first = await patchbay.start({
    only: 'worker',
    settings(settings) {
      through(connectProxy)(settings)
      settings.kafka.brokers = kafkaProxy.brokers
    },
  })
  await expect.poll(() => leads(first)).toBe(true)
  const second = await patchbay.start({ only: 'worker' })

  // Connect's answer arrives just after Kafka has gone silent, so the claim waits in the leader's producer.
  connectProxy.on({ method: 'POST', path: /^\/connectors$/, times: 1 }, async (_call, forward) => {
    const created = await forward()
    kafkaProxy.hang()
    await declare('2000')
    return created
  })
  await declare('1000')
  await expect.poll(claimedPeriods, { intervals: [100] }).toContain('2000')
  kafkaProxy.restore()

  // By the time it leads again, it has sent whatever it still had to send.
  await second.stop()
  await expect.poll(() => first.logs().match(/Leading this cluster/g)?.length).toBe(2)
  const periods = await claimedPeriods()
  expect(periods.slice(periods.indexOf('2000'))).not.toContain('1000')
})

test('SIGTERM answers a request under way, ends an open stream, and exits with 0', async ({
  deploy,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy) })
  const serve = patchbay.processes[0]!
  const name = unique('ticks')
  const headers = { authorization: `Bearer ${patchbay.tokens.admin}` }
  const stream = await fetch(`${patchbay.url}/api/v1/events`, { headers })
  // The drain is short, so the process's first transaction and Connect's validation are over before it starts.
  await save(patchbay.api('admin'), name, { config: ticks(name) })
  let answer: (() => void) | undefined
  connectProxy.on({ method: 'PUT', path: '/config/validate' }, async (_call, forward) => {
    const validated = await forward()
    await new Promise<void>((resolve) => (answer = resolve))
    return validated
  })
  const saving = patchbay.api('admin').put(name, { config: ticks(name, { note: 'under way' }) })
  await expect.poll(() => answer, { intervals: [50] }).toBeDefined()

  const stopping = serve.stop()
  // A stream that was cut, and not ended, would reject.
  expect(await stream.text()).toContain('retry:')
  expect((await fetch(`${patchbay.url}/readyz`)).status).toBe(503)
  answer!()
  expect((await saving).status).toBe(200)
  await stopping
  expect(await serve.exited).toBe(0)
  expect([...(await kcat.table(patchbay.topics.registry))]).toEqual([[name, expect.stringContaining('under way')]])
})
