import type { Deployment } from '@/e2e/support/deployment'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { call } from '@/e2e/support/http'
import { basic, caller, error } from './caller'

const name = unique('refused')
const at = `/connectors/${name}`
const config = timerConfig('payments.guarded', { 'db.password': 'planted' })
const asEngineer = (patchbay: Deployment) => caller(patchbay, basic('jenkins', patchbay.tokens.engineer))

test('a call without a valid token is asked for one', async ({ patchbay }) => {
  for (const headers of [{}, basic('payments', 'wrong')]) {
    const refused = await caller(patchbay, headers)('GET', '/connectors')
    expect(refused).toMatchObject(error(401, /token/))
    expect(refused.headers['www-authenticate']).toMatch(/^Basic /)
  }
})

test('a path or a method that is not served is refused as Connect refuses it', async ({ patchbay }) => {
  const engineer = asEngineer(patchbay)
  expect(await engineer('GET', '/admin/loggers')).toMatchObject(error(404, /Not Found/))
  expect(await engineer('PUT', `${at}/fence`)).toMatchObject(error(404, /Not Found/))
  expect(await engineer('POST', `${at}/tasks`, [])).toMatchObject(error(405, /Not Allowed/))
})

test('a malformed creation is refused with its cause', async ({ patchbay }) => {
  const engineer = asEngineer(patchbay)
  expect(await engineer('POST', '/connectors', '{"name":')).toMatchObject(error(400, /not JSON/))
  expect(await engineer('POST', '/connectors', { name })).toMatchObject(error(400, /"config"/))
  expect(await engineer('POST', '/connectors', { name, config, initial_state: 'OFF' })).toMatchObject(
    error(400, /RUNNING, PAUSED or STOPPED/),
  )
})

test('a write from another origin is refused with basic auth, and not with a bearer token', async ({ patchbay }) => {
  const engineer = asEngineer(patchbay)
  const foreign = { origin: 'http://127.0.0.2' }
  expect(await engineer('POST', '/connectors', { name, config }, foreign)).toMatchObject(error(403, /origin/))
  const bearer = caller(patchbay, { authorization: `Bearer ${patchbay.tokens.engineer}` })
  expect((await bearer('PUT', `${at}/pause`, undefined, foreign)).status).toBe(404)
})

test('a trailing slash outside Connect’s API is redirected away', async ({ patchbay }) => {
  for (const path of ['/registry', '/api/v1/clusters']) {
    const moved = await call('GET', `${patchbay.url}${path}/?q=a`)
    expect([moved.status, moved.headers.location]).toEqual([308, `${path}?q=a`])
  }
})

test('policy refuses, and validation says so too', async ({ patchbay }) => {
  const engineer = asEngineer(patchbay)
  const theirs = { ...config, name, topics: 'growth.guarded' }
  expect(await engineer('PUT', `${at}/config`, theirs)).toMatchObject(error(400, /topics: .*Policy/))
  const { body } = await engineer('PUT', '/connector-plugins/CamelSource/config/validate', theirs)
  expect(body.error_count).toBe(1)
  expect(body.configs.find(({ value }) => value.name === 'topics').value.errors[0]).toContain('Policy')
  expect((await patchbay.api('admin').get(name)).status).toBe(404)
})
