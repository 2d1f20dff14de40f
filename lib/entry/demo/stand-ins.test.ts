import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs'
import { createServer, get } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { presetsSchema } from '@/lib/adapters/settings/presets'
import { fieldsOf, holds } from '@/lib/domain/catalog/card'
import { findCard } from '@/lib/domain/catalog/catalog'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { initialValues } from '@/lib/domain/catalog/mapping'
import { dial } from './https-proxy'
import { listen } from './loopback'
import { startStandIns } from './stand-ins'

const dir = mkdtempSync(join(tmpdir(), 'patchbay-stand-ins-'))
const stops: (() => unknown)[] = []
let standIns: Awaited<ReturnType<typeof startStandIns>>

beforeAll(async () => {
  const ports = { standIns: 0, salesforce: 0, pubsub: 0 }
  standIns = await startStandIns(
    { onStop: (stop) => stops.push(stop) },
    { dir: join(dir, 'tls'), secretsDir: dir, ports },
  )
}, 60_000)

afterAll(async () => {
  for (const stop of stops) await stop()
  rmSync(dir, { recursive: true })
})

const post = (path, form, headers = {}) =>
  fetch(standIns.url + path, { method: 'POST', body: new URLSearchParams(form), headers })
const flag = (name) => standIns.jvmFlags.find((each) => each.startsWith(`-D${name}=`))!.split('=')[1]!

test("the presets fit today's cards, and each reference has its secret", () => {
  const values = presetsSchema.parse(standIns.presets).flatMap((preset) => Object.values(preset.values))
  const keys = values.flatMap((value) => /^\$\{file:.*:(\w+)\}$/.exec(value)?.[1] ?? [])
  expect(keys).toContain('serviceAccountKey')
  for (const key of keys) expect(readFileSync(join(dir, 'stand-ins.properties'), 'utf8')).toContain(`${key}=`)
})

test("with the demo's plugins, a preset leaves only the Kafka topic to fill in", () => {
  for (const preset of standIns.presets) {
    for (const card of preset.cards.map((id) => findCard(id)!)) {
      const bound = { card, binding: card.bindings.find(({ id }) => ['generic-before-4', 'google'].includes(id))! }
      const values = { ...initialValues(bound), ...preset.values }
      const faulty = fieldsOf(bound).filter(
        (field) => holds(field.when, values) && checkField(field, values[field.id]!),
      )
      expect(
        faulty.map(({ id }) => id),
        card.id,
      ).toEqual(['topics'])
    }
  }
})

test.each([
  ['/salesforce', { channel: '/event/Order__e', fields: '{"Name": "<b>event</b>"}' }],
  ['/pubsub', { topic: 'orders', data: '<b>message</b>' }],
])('what is posted to %s is listed as text', async (path, form) => {
  const page = await (await post(path, form)).text()
  expect(page).toContain(`&#60;b&#62;${path === '/pubsub' ? 'message' : 'event'}`)
  expect(page).not.toContain('<b>')
})

test.each([
  ['/salesforce', { channel: 'Contacts', fields: '{}' }, 'channel'],
  ['/salesforce', { channel: '/topic/Contacts', fields: '[1]' }, 'fields'],
  ['/salesforce', { channel: '/topic/Contacts', fields: '{Name' }, 'fields'],
  ['/pubsub', { topic: 'my topic', data: 'x' }, 'topic'],
  ['/pubsub', { topic: 'orders', data: '' }, 'data'],
])('%s refuses %j at the field %s, and keeps what was typed', async (path, form, field) => {
  const answer = await post(path, form)
  expect(answer.status).toBe(422)
  expect(await answer.text()).toMatch(
    new RegExp(`name="${field}"[^>]*aria-invalid[^>]*(value="|>\n)${form[field].replace(/\W/g, '.')}`),
  )
})

test("another site's form makes no event", async () => {
  expect((await post('/pubsub', { topic: 'orders', data: 'foreign' }, { origin: 'http://127.0.0.1:1' })).status).toBe(
    403,
  )
  expect(await (await fetch(standIns.url)).text()).not.toContain('foreign')
})

test("the workers' proxy carries tunnels and plain requests on to other hosts", async () => {
  const other = await listen(createServer((request, response) => response.end(`got ${request.url}`)))
  onTestFinished(other.close)
  const [proxy, address] = [{ host: '127.0.0.1', port: Number(flag('https.proxyPort')) }, `127.0.0.1:${other.port}`]
  const tunnel = await dial(address, proxy)
  tunnel.write('GET /tunnelled HTTP/1.0\r\n\r\n')
  expect(await text(tunnel)).toContain('got /tunnelled')
  const plain = new Promise((resolve) =>
    get({ ...proxy, path: `http://${address}/plain` }, (answer) => resolve(text(answer))),
  )
  expect(await plain).toBe('got /plain')
})

test("the workers' trust store keeps Java's own authorities", () => {
  // A certificate takes about a kilobyte, and Java comes with more than fifty.
  expect(readFileSync(flag('javax.net.ssl.trustStore')).length).toBeGreaterThan(50_000)
})

test("only its owner can read the key that the workers trust for Google's host", () => {
  expect(statSync(join(dir, 'tls/key.pem')).mode & 0o077).toBe(0)
})
