import { mkdirSync, writeFileSync } from 'node:fs'
import kafkajs, { type AclEntry } from 'kafkajs'
import { pino } from 'pino'
import { z } from 'zod'
import { replica, textTable } from '@/e2e/store/fixtures'
import { test as base, expect, unique } from '@/e2e/support/fixtures'
import type { Json } from '@/e2e/support/http'
import { PASSWORDS } from '@/e2e/support/secure-listeners'
import { openStores, type Stores } from '@/lib/adapters/kafka/stores'
import { kafkaAccess } from '@/lib/adapters/settings/connections'
import type { Store } from '@/prisma-free-state'
import { aclsOf, documentedAcls, grant } from './acls'
import { startTokenEndpoint, unsecuredJwt } from './fronts'

interface Fixtures {
  /** Stores from settings, as `serve` opens them, with all that they log. */
  open: (kafka: Json, kafkaClusters?: Json) => Stores & { logs(level?: string): string }
  /** Settings for a client whose token file holds this. */
  withToken: (token: string) => Json
  /** Topics that start with it are deleted. */
  prefix: string
}

const cluster = z.strictObject({ brokers: z.array(z.string()), ...kafkaAccess })
const schema = z.object({ kafka: cluster, kafkaClusters: z.record(z.string(), cluster).default({}) })

const test = base.extend<Fixtures>({
  async open({}, use) {
    const all: Stores[] = []
    await use((kafka, kafkaClusters) => {
      const lines: string[] = []
      const formatters = { level: (level: string) => ({ level }) }
      const log = pino({ level: 'debug', formatters }, { write: (line) => void lines.push(line) })
      all.push(openStores(schema.parse({ kafka, kafkaClusters }) as Json, log))
      return {
        ...all.at(-1)!,
        logs: (level = '') => lines.filter((line) => line.includes(`"level":"${level}`)).join(''),
      }
    })
    await Promise.all(all.map((stores) => stores.close()))
  },
  async withToken({ stack }, use, info) {
    mkdirSync(info.outputDir, { recursive: true })
    await use((token) => {
      const tokenFile = info.outputPath(unique('token'))
      writeFileSync(tokenFile, `${token}\n`)
      return { brokers: stack.secure.brokers.SASL_PLAINTEXT, sasl: { mechanism: 'oauthbearer', tokenFile } }
    })
  },
  async prefix({ topics }, use) {
    const prefix = unique('guarded')
    await use(prefix)
    const own = (await topics.list()).filter((topic) => topic.startsWith(prefix))
    if (own.length > 0) await topics.delete(...own)
  },
})

const login = (mechanism: keyof typeof PASSWORDS, password = PASSWORDS[mechanism]) => ({
  mechanism,
  username: mechanism,
  password,
})

async function openTable(store: Store, prefix: string) {
  await store.ensureTopics([{ name: `${prefix}.rows`, holds: 'state' }])
  return replica(store, `${prefix}.rows`, `${prefix}.writer`)
}

test('a store writes and reads with each way of signing in', async ({ stack, topics, open, withToken, prefix }) => {
  const { brokers, server, client } = stack.secure
  const tls = { ca: server.cert }
  const ways = Object.entries({
    'CN=client': { brokers: brokers.SSL, tls: { ...tls, ...client } },
    plain: { brokers: brokers.SASL_SSL, tls, sasl: login('plain') },
    'scram-sha-256': { brokers: brokers.SASL_PLAINTEXT, sasl: login('scram-sha-256') },
    [prefix]: withToken(unsecuredJwt(prefix)),
  })
  await grant(
    topics,
    ways.flatMap(([user], index) => documentedAcls('patchbay', user, `${prefix}-${index}`)),
  )
  await Promise.all(
    ways.map(async ([user, kafka], index) => {
      const { table, swap } = await openTable(open(kafka).store, `${prefix}-${index}`)
      await swap('user', undefined, user)
      expect(table.get('user')).toBe(user)
    }),
  )

  await test.step('each of kafkaClusters signs in as itself', async () => {
    const { store, storeOf } = open(ways[0]![1], { other: ways[1]![1] })
    const seenBy = async (each: Store) => (await each.listTopics()).filter((topic) => topic.startsWith(prefix))
    expect([await seenBy(store), await seenBy(storeOf('other'))]).toEqual([[`${prefix}-0.rows`], [`${prefix}-1.rows`]])
  })
})

test('client credentials are renewed on open connections', async ({ stack, topics, open, prefix }) => {
  const { brokers, server } = stack.secure
  const endpoint = await startTokenEndpoint(stack, prefix, 'client-secret')
  const sasl = { mechanism: 'oauthbearer', tokenUrl: endpoint.url, ca: server.cert, clientId: prefix, scope: 'kafka' }
  const withSecret = (clientSecret: string) =>
    open({ brokers: brokers.SASL_SSL, tls: { ca: server.cert }, sasl: { ...sasl, clientSecret } })
  try {
    await grant(topics, documentedAcls('patchbay', prefix, prefix))
    const { store, logs } = withSecret('client-secret')
    const { table, swap } = await openTable(store, prefix)
    const write = () => swap('count', table.get('count'), String(endpoint.grants.length))
    await write()
    const [before, logged] = [endpoint.grants.length, logs().length]
    await expect.poll(() => write().then(() => Number(table.get('count')))).toBeGreaterThan(before + 1)
    expect(logs().slice(logged)).not.toMatch(/Cannot read|SASL/)
    expect(endpoint.grants[0]).toEqual({ grant_type: 'client_credentials', scope: 'kafka' })

    await expect(withSecret('wrong').store.listTopics()).rejects.toThrow('gave no token (HTTP 401, invalid_client)')
  } finally {
    await endpoint.close()
  }
})

test('a refused connection names its cause, and no secret', async ({ stack, open, withToken }) => {
  const { brokers, server, client } = stack.secure
  const expired = unsecuredJwt('late', -3600)
  const cases: [Json, RegExp][] = [
    [{ brokers: brokers.SASL_PLAINTEXT, sasl: login('plain', 'hunter2') }, /Invalid username or password/],
    [{ brokers: brokers.SASL_PLAINTEXT, sasl: login('scram-sha-512', 'hunter2') }, /invalid credentials/],
    [withToken(expired), /the broker refuses the token \(invalid_token\)/],
    [{ brokers: brokers.SSL, tls: true }, /the broker's certificate is not trusted/],
    [{ brokers: brokers.SSL, tls: { ca: client.cert, ...client } }, /the broker's certificate is not trusted/],
    [{ brokers: brokers.SSL, tls: { ca: server.cert, ...client, servername: 'other.test' } }, /for another name/],
    [{ brokers: brokers.SSL, tls: { ca: server.cert } }, /wants a client certificate/],
    [{ brokers: brokers.SSL, tls: { ca: server.cert, ...server } }, /wants a client certificate/],
    [{ brokers: brokers.SSL }, /check that tls and sasl/],
    [{ brokers: brokers.SASL_PLAINTEXT }, /check that tls and sasl/],
    [{ brokers: brokers.SASL_PLAINTEXT, tls: true }, /check that tls and sasl/],
    [{ brokers: stack.brokers, sasl: login('plain', 'hunter2') }, /check that tls and sasl/],
  ]
  await Promise.all(
    cases.map(async ([kafka, cause]) => {
      const { store, logs } = open(kafka)
      const message = await store.listTopics().then(String, (error) => error.message)
      expect.soft(message, JSON.stringify(kafka)).toMatch(cause)
      for (const secret of ['hunter2', expired, 'PRIVATE KEY']) expect(message + logs()).not.toContain(secret)
    }),
  )
})

test('each missing ACL is reported', async ({ topics, open, withToken, prefix }) => {
  const { AclOperationTypes: Operation, AclResourceTypes: Resource } = kafkajs
  const onTopics = (operation: number) => (acl: AclEntry) =>
    acl.resourceType === Resource.TOPIC && acl.operation === operation
  const cases: [(acl: AclEntry) => boolean, string][] = [
    [onTopics(Operation.CREATE), 'topic PREFIX.rows'],
    [onTopics(Operation.DESCRIBE_CONFIGS), 'topic'],
    [onTopics(Operation.READ), 'topic'],
    [onTopics(Operation.WRITE), 'topic'],
    [(acl) => acl.resourceType === Resource.GROUP, 'group PREFIX.workers'],
    [(acl) => acl.resourceType === Resource.TRANSACTIONAL_ID, 'transactional id PREFIX.writer'],
  ]
  const nameOf = (index: number) => `${prefix}-${index}`
  await grant(
    topics,
    cases.flatMap(([missing], at) => documentedAcls('patchbay', nameOf(at), nameOf(at)).filter((acl) => !missing(acl))),
  )
  await Promise.all(
    cases.map(async ([, resource], index) => {
      const name = nameOf(index)
      const { store, logs } = open(withToken(unsecuredJwt(name)))
      let refusal = ''
      void openTable(store, name)
        .then(({ swap }) => {
          store.leadership({ groupId: `${name}.workers`, topics: [`${name}.rows`] })
          return swap('key', undefined, 'value')
        })
        .catch((error) => (refusal = error.message))
      await expect
        .poll(() => refusal + logs('warn'))
        .toContain(`Kafka's ACLs deny access to the ${resource.replace('PREFIX', name)}`)
    }),
  )
})

test("the documented denials keep Connect's principal out of the topics", async ({
  topics,
  open,
  withToken,
  prefix,
}) => {
  const [walled, free] = [`${prefix}.rows`, `${prefix}-free`]
  const everything = aclsOf(`--allow-principal User:${prefix} --topic * --group * --transactional-id * --operation All`)
  await Promise.all([topics.create(walled), topics.create(free)])
  await grant(topics, [...everything, ...documentedAcls('connect', prefix, prefix)])
  const { store, logs } = open(withToken(unsecuredJwt(prefix)))
  await textTable(store, free).whenReady()
  const table = textTable(store, walled)
  await expect.poll(() => logs('warn')).toContain("Kafka's ACLs deny access to the topic")
  expect(table.ready).toBe(false)
})
