import { leavesNothing, trial } from '@/e2e/runs/support'
import { quietSinkConfig } from '@/e2e/support/configs'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { PASSWORDS } from '@/e2e/support/secure-listeners'
import { ConnectClient } from '@/lib/adapters/connect/client'
import type { ConnectAccess } from '@/lib/adapters/settings/connections'
import { documentedAcls, grant } from './acls'
import { basic, startConnectFront } from './fronts'

const USER = 'scram-sha-512'
const CONNECT_PASSWORD = 'c0nnect-secret'

test('with exactly the documented ACLs, a connector is saved, run, measured, and deleted through a second address', async ({
  stack,
  deploy,
  topics,
  kcat,
  connect,
}) => {
  const { brokers, server, client } = stack.secure
  const name = unique('guarded')
  const topic = `payments.${name}`
  const first = await startConnectFront(stack, basic('patchbay', CONNECT_PASSWORD))
  const second = await startConnectFront(stack, basic('patchbay', CONNECT_PASSWORD))
  try {
    const patchbay = await deploy({
      start: false,
      settings(s) {
        s.logLevel = 'debug'
        s.lag = { sampleSeconds: 1 }
        s.kafka.brokers = brokers.SASL_SSL
        s.kafka.tls = { ca: server.cert }
        s.kafka.sasl = { mechanism: USER, username: USER, password: PASSWORDS[USER] }
        s.clusters.dev.url = [first.url, second.url]
        s.clusters.dev.tls = { ca: server.cert, ...client }
        s.clusters.dev.auth = { username: 'patchbay', password: CONNECT_PASSWORD }
      },
    })
    const serve = await patchbay.start({ wait: false })
    const linesWith = (text: string) =>
      serve
        .logs()
        .split('\n')
        .filter((line) => line.includes(text))
    const api = patchbay.api('admin')

    await test.step('without ACLs it says so and waits, and with them it creates its topics', async () => {
      await expect.poll(() => linesWith('waiting for Kafka').join()).toContain('ACLs deny access to the topic')
      await topics.create(topic)
      await kcat.produce(topic, 'key', 'value')
      await grant(topics, documentedAcls('patchbay', USER, patchbay.topicPrefix))
      await serve.ready()
      expect(await topics.list()).toEqual(expect.arrayContaining(Object.values(patchbay.topics)))
    })
    const whenReady = serve.logs().length

    await test.step('a save is applied, and its lag is measured', async () => {
      const saved = await patchbay.api('engineer').put(name, { config: quietSinkConfig({ topics: topic }) })
      expect(saved.status, saved.text).toBe(201)
      await expect.poll(() => connect.taskStates(name)).toEqual(['RUNNING'])
      await expect
        .poll(async () => (await api.request('GET', `${api.path(name)}/lag`)).body)
        .toMatchObject({ partitions: [{ topic, end: 1, committed: 1 }] })
      expect(first.calls).toContain('POST /connectors')
      expect(second.calls).not.toContain('POST /connectors')
    })

    await test.step('traffic needs only Describe, and names the ACL that is missing', async () => {
      const trafficOf = async (of: string) => (await api.request('GET', `${api.path(of)}/traffic`)).body
      await expect
        .poll(() => trafficOf(name))
        .toMatchObject({ perSecond: expect.any(Number), lastRecordAt: expect.any(String) })
      const [group, hidden] = [unique('own-group'), `growth.${name}`]
      const unseen = {
        [`group ${group}`]: quietSinkConfig({ topics: topic, 'consumer.override.group.id': group }),
        [`topic ${hidden}`]: quietSinkConfig({ topics: hidden }),
      }
      await Promise.all(
        Object.entries(unseen).map(async ([resource, config]) => {
          const other = unique('unseen')
          await connect.put(other, config)
          const problem = `Patchbay needs the ACL Describe on the ${resource}.`
          await expect.poll(() => trafficOf(other)).toMatchObject({ perSecond: null, problem })
        }),
      )
    })

    await test.step('a trial runs, and leaves nothing', async () => {
      const { records } = await trial(api, name, { config: quietSinkConfig({ topics: topic }) })
      expect(records).toMatchObject([{ outcome: 'passed', output: 'value' }])
      await leavesNothing(stack, patchbay)
    })

    await test.step('with the first address cut, the second carries out the deletion', async () => {
      await first.close()
      expect((await api.delete(name)).status).toBe(204)
      await expect.poll(() => connect.has(name)).toBe(false)
      expect(second.calls).toContain(`DELETE /connectors/${name}`)
      expect(linesWith('Cannot use Connect').join()).toContain(first.url)
    })

    expect(serve.logs().slice(whenReady)).not.toMatch(/ACLs deny|authorization failed/)
    for (const secret of [PASSWORDS[USER], CONNECT_PASSWORD, btoa(`patchbay:${CONNECT_PASSWORD}`), 'PRIVATE KEY']) {
      expect(serve.logs()).not.toContain(secret)
    }
  } finally {
    await Promise.all([first.close(), second.close()])
  }
})

test('Connect takes a bearer token, and each refusal names its cause', async ({ stack }) => {
  const { server, client } = stack.secure
  const front = await startConnectFront(stack, 'Bearer t0ken')
  const right = { url: front.url, tls: { ca: server.cert, ...client }, auth: { token: 't0ken' } }
  const root = (change: Partial<ConnectAccess>) => new ConnectClient({ ...right, ...change }).root()
  try {
    expect(await root({})).toEqual(await new ConnectClient({ url: stack.connect }).root())
    await expect(root({ auth: { token: 'wrong' } })).rejects.toThrow('refuses access (HTTP 401)')
    await expect(root({ tls: client })).rejects.toThrow('its certificate is not trusted')
    await expect(root({ tls: { ca: server.cert } })).rejects.toThrow('it wants a client certificate')
    await expect(root({ tls: { ...right.tls, servername: 'other.test' } })).rejects.toThrow('is for another name')
    await expect(root({ url: stack.connect.replace('http:', 'https:') })).rejects.toThrow('does not speak TLS')
    await expect(root({ tls: { ca: `${server.cert}.gone` } })).rejects.toThrow('there is no file')
  } finally {
    await front.close()
  }
})
