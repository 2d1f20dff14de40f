import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { configFromCard } from '@/e2e/cards/from-card'
import { BINARY, expect, TEXT, unique } from './kamelet-worker'
import { test } from './web-service'

/** The tests of the HTTP sink, timer and log cards that each of their bindings has to pass. */

const ODD = 'a+b c%41&d?e#f/='
const PATH = '/a+b/c%20d/%C3%A9/%23'
/** Out of order, with a repeated name, a bare one, escapes, and two of Camel's own options. */
const QUERY =
  'z=a+b%2B%26%2541%23%0A%c3%a9&code=s3cret/Key==&httpMethod=GET&z=[1,2]:?&bare&throwExceptionOnFailure=false'
const basic = (login: string) => `Basic ${Buffer.from(login).toString('base64')}`

export function testHttpSink(binding: string) {
  test(`the HTTP sink on ${binding} sends text, bytes and a query string as they are, and no tombstone`, async ({
    start,
    kcat,
    patchbay,
    records,
    service,
  }) => {
    const [authorization, contentType] = [`Bearer ${ODD}`, 'application/ld+json; profile="a %41&?#"']
    const entries = { url: service.url + PATH, login: 'header', authorization, contentType, method: 'PUT' }
    const sink = await start('http-sink', entries, { binding })
    const queried = await start('http-sink', { ...entries, queryString: QUERY, topics: sink.topic }, { binding })
    await records.produce(sink.topic, [null, BINARY, null, TEXT])
    const forged = ['CamelHttpRawQuery', 'camelhttprawquery', 'CamelHttpQuery', 'CamelRestHttpQuery']
    await kcat.produce(sink.topic, 'k', 'forged', {
      headers: Object.fromEntries(forged.map((name) => [`CamelHeader.${name}`, 'forged=1'])),
    })
    const headers = { authorization, 'content-type': contentType }
    const requests = [BINARY, TEXT, 'forged'].map((body) => ({ method: 'PUT', body: Buffer.from(body), headers }))
    await expect.poll(() => service.calls(PATH)).toMatchObject(requests)
    await expect.poll(() => service.calls(`${PATH}?${QUERY}`)).toMatchObject(requests)
    expect((await patchbay.api('admin').get(queried.name)).text).not.toContain('s3cret')
  })

  test(`the HTTP sink on ${binding} outlasts a passing fault, and loses nothing in a lasting one`, async ({
    start,
    patchbay,
    records,
    service,
  }) => {
    let down = true
    service.on('/passing', (_body, count) => (count < 3 ? 503 : 200))
    const queryString = 'throwExceptionOnFailure=false&sig=s3cret%2B'
    service.on(`/lasting?${queryString}`, () => (down ? 500 : 200))
    service.on('/picky', (body) => (body.toString() === 'one' ? 400 : 200))
    const letters = `payments.${unique('dead-letters')}`
    const config = {
      'errors.tolerance': 'all',
      'errors.deadletterqueue.topic.name': letters,
      'errors.deadletterqueue.topic.replication.factor': '1',
    }
    const passing = await start('http-sink', { url: `${service.url}/passing` }, { binding })
    const lasting = await start(
      'http-sink',
      { url: `${service.url}/lasting`, queryString, topics: passing.topic },
      { binding },
    )
    await start('http-sink', { url: `${service.url}/picky`, topics: passing.topic }, { binding, config })
    await records.produce(passing.topic, ['one', 'two'])
    const accepted = (path: string) =>
      service.calls(path).flatMap(({ status, body }) => (status === 200 ? `${body}` : []))

    await expect.poll(() => accepted('/passing')).toEqual(['one', 'two'])
    expect(await passing.trace()).toBe('')
    await expect.poll(() => accepted('/picky')).toEqual(['two'])
    await expect.poll(() => records.texts(letters)).toEqual(['one'])
    await expect.poll(lasting.trace).toContain('statusCode: 500')
    const shown = async () => (await patchbay.api('engineer').get(lasting.name)).text
    await expect.poll(shown).toContain('statusCode: 500')
    expect(await shown()).not.toContain('s3cret')
    down = false
    await lasting.restart()
    await expect.poll(() => accepted(`/lasting?${queryString}`)).toEqual(['one', 'two'])
  })

  test(`the HTTP sink on ${binding} refuses what would not arrive as typed`, async ({ connect, patchbay, service }) => {
    const entries = { topics: 'payments.none', url: `${service.url}/PATH`, login: 'header', authorization: 'TOKEN' }
    const config = JSON.stringify(await configFromCard(connect.url, 'http-sink', entries, binding))
    const refused = [
      ...['a?b', 'a&b', 'a#b', 'a%2Fb', 'a%3Fb', 'a\\nb'].map((text) => ['PATH', text, /\.(url|httpUri)$/] as const),
      ...['007', 'a\\nb'].map((text) => ['TOKEN', text, /\.literal$/] as const),
    ]
    for (const [place, text, key] of refused) {
      const body = { config: JSON.parse(config.replace(place, text)), team: 'payments' }
      const answer = await patchbay.api('engineer').put(unique('refused'), body)
      expect(answer.body.errors, text).toContainEqual(expect.objectContaining({ key: expect.stringMatching(key) }))
    }
  })
}

/** Only the generic class has a user name and password, and methods that usually have no body. */
export function testGenericHttpSink(binding: string) {
  test(`the HTTP sink on ${binding} signs in with a password as typed, or as the worker keeps it`, async ({
    start,
    records,
    service,
    stack,
    patchbay,
  }) => {
    const file = join(stack.secretsDir, 'payments', unique('login'))
    await mkdir(dirname(file), { recursive: true })
    await writeFile(file, `password=${ODD}\n`)
    const login = { login: 'basic', authUsername: ODD }
    const typed = { ...login, url: `${service.url}/typed`, method: 'DELETE', authPassword: `aB+c/d=)&${ODD}` }
    const sink = await start('http-sink', typed, { binding })
    const kept = {
      ...login,
      url: `${service.secureUrl}/kept`,
      method: 'GET',
      authPassword: `\${file:${file}:password}`,
    }
    await start('http-sink', { ...kept, topics: sink.topic }, { binding, account: 'admin' })
    await records.produce(sink.topic, [BINARY])

    const request = (method: string, password: string) => [
      { method, body: BINARY, headers: { authorization: basic(`${ODD}:${password}`) } },
    ]
    await expect.poll(() => service.calls('/typed')).toMatchObject(request('DELETE', typed.authPassword))
    await expect.poll(() => service.calls('/kept')).toMatchObject(request('GET', ODD))
    expect((await patchbay.api('admin').get(sink.name)).text).not.toContain('aB+c')
  })
}

export function testTimerAndLog(binding: string, messageIn: (value: string) => string) {
  test(`the timer on ${binding} writes its message to each topic, and goes on after a pause and a restart`, async ({
    start,
    records,
    topics,
  }) => {
    const names = [`payments.${unique('ticks')}`, `payments.${unique('ticks')}`]
    await Promise.all(names.map((name) => topics.create(name)))
    const entries = { topics: names.join(', '), message: TEXT, period: '300', timerName: 'a+b 100%' }
    const timer = await start('timer-source', entries, { binding })
    const count = async () => (await records.texts(names[0]!)).length
    await expect.poll(count).toBeGreaterThan(1)
    await timer.pause()
    await timer.restart()
    const before = await count()
    await timer.resume()
    await expect.poll(count).toBeGreaterThan(before + 1)
    for (const name of names)
      expect(new Set((await records.texts(name)).map((value) => messageIn(value!)))).toEqual(new Set([TEXT]))
  })

  test(`the log sink on ${binding} prints text, bytes and a tombstone`, async ({ start, records, kameletWorker }) => {
    const loggerName = `${unique('log')}+a 100%`
    const sink = await start('log-sink', { loggerName }, { binding })
    await records.produce(sink.topic, [null, Buffer.from([0x41, 0xff, 0x42]), 'a+b %41&?#'])
    const printed = async () =>
      (await readFile(kameletWorker.log, 'utf8')).split('\n').filter((line) => line.includes(`WARN ${loggerName} `))
    await expect
      .poll(printed)
      .toEqual([/\[Body is null\]/, /Body: A.B\]/, /Body: a\+b %41&\?#\]/].map((text) => expect.stringMatching(text)))
  })
}
