import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { apiClient } from '@/e2e/support/api'
import type { Deployment } from '@/e2e/support/deployment'
import { test as base, expect, timerConfig, unique } from '@/e2e/support/fixtures'
import { logLines } from '@/e2e/support/log-lines'
import { cliPath } from '@/e2e/support/serve-process'
import { createRealm, PASSWORD } from './keycloak-realm'
import { startKeycloak, type Keycloak } from './keycloak-server'

const test = base.extend<object, { keycloak: Keycloak }>({
  keycloak: [
    async ({}, use, { project }) => {
      const keycloak = await startKeycloak(join(project.outputDir, 'keycloak.log'))
      await use(keycloak)
      await keycloak.stop()
    },
    { scope: 'worker', timeout: 900_000 },
  ],
})

async function startSignIn(page: Page, { url }: Deployment) {
  await page.goto('about:blank')
  await page.context().clearCookies()
  await page.goto(`${url}/sign-in`)
  await page.getByRole('link', { name: 'Sign in with SSO' }).click()
}

async function signIn(page: Page, patchbay: Deployment, username: string) {
  await startSignIn(page, patchbay)
  await page.getByLabel('Username').fill(username)
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD)
  await page.getByRole('button', { name: 'Sign In' }).click()
  await page.waitForURL(({ origin }) => origin === patchbay.url)
}

/** Runs `patchbay login` for the person who is signed in on the page, and gives the token that it stored. */
async function logInCli(page: Page, { url, dir }: Deployment) {
  const env = { ...process.env, XDG_CONFIG_HOME: join(dir, unique('config')), PATCHBAY_URL: '', PATCHBAY_TOKEN: '' }
  const child = spawn(process.execPath, [cliPath(), 'login', url, '--no-browser'], { env, timeout: 120_000 })
  const closed = once(child, 'close')
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  await expect.poll(() => output).toMatch(/cli-login\S+\n/)
  await page.goto(/http\S+/.exec(output)![0])
  await page.getByRole('button', { name: 'Log in', exact: true }).click()
  expect((await closed)[0], output).toBe(0)
  return JSON.parse(readFileSync(join(env.XDG_CONFIG_HOME, 'patchbay/logins.json'), 'utf8')).servers[url].token
}

const me = async (page: Page, { url }: Deployment) => (await page.request.get(`${url}/api/v1/me`)).json()

async function identityFaults(patchbay: Deployment) {
  const { findings } = JSON.parse((await patchbay.cli('doctor', '--json')).stdout)
  const own = findings.filter(({ check }) => check.startsWith('identity'))
  expect(own).toHaveLength(3)
  return own.filter(({ level }) => level !== 'ok').map(({ level, summary }) => `${level}: ${summary}`)
}

test('groups give rights by their full path, and an address only if it is verified', async ({
  keycloak,
  deploy,
  page,
}) => {
  const patchbay = await deploy({ start: false })
  const realm = await createRealm(keycloak, patchbay)
  await patchbay.configure((s) => (s.auth.operators = ['olga@example.com', 'uma@example.com']))
  await patchbay.start({ only: 'web' })
  async function rightsOf(username: string, groups: string[], options?: { emailVerified: boolean }) {
    await realm.addUser(username, groups, options)
    await signIn(page, patchbay, username)
    const { name, roles, teams } = await me(page, patchbay)
    return [name, ...roles, ...teams]
  }

  expect(await rightsOf('ada', ['/kafka-admins'])).toEqual(['ada@example.com', 'admin'])
  expect(await rightsOf('eli', ['/teams/payments'])).toEqual(['eli@example.com', 'payments'])

  const namesakes = ['/contractors/kafka-admins', '/contractors/teams/payments', '/kafka-admins/trainees']
  expect(await rightsOf('con', namesakes)).toEqual(['con@example.com'])
  await expect(page.getByRole('main')).toContainText('You are in no team yet')
  expect((await page.request.get(`${patchbay.url}/api/v1/doctor`)).status()).toBe(403)

  expect(await rightsOf('olga', [])).toEqual(['olga@example.com', 'operator'])
  expect(await rightsOf('uma', [], { emailVerified: false })).toEqual(['uma'])
  await expect(page.getByRole('main')).toContainText('does not say that it is verified')

  await realm.turnFullPathsOff()
  await signIn(page, patchbay, 'con')
  expect(await me(page, patchbay)).toMatchObject({ roles: [], teams: [] })
  await expect(page.getByRole('main')).toContainText('turn "Full group path" on')
})

test('a changed group and a disabled user reach the session and the token of the CLI', async ({
  keycloak,
  deploy,
  page,
}) => {
  const patchbay = await deploy({ start: false })
  const realm = await createRealm(keycloak, patchbay)
  await patchbay.configure((s) => (s.auth.session = { recheckSeconds: 5 }))
  await patchbay.start({ only: 'web' })
  const eli = await realm.addUser('eli', ['/teams/payments'])
  await signIn(page, patchbay, 'eli')
  const token = await logInCli(page, patchbay)
  const cli = apiClient(patchbay.url, token, 'dev')
  const both = async () => [await me(page, patchbay), (await cli.request('GET', '/api/v1/me')).body]
  const expectBoth = (expected: object) => expect.poll(both).toMatchObject([expected, expected])
  const save = async () =>
    (await cli.put(unique('ticks'), { team: 'payments', config: timerConfig('payments.ticks') })).status

  await expectBoth({ name: 'eli@example.com', roles: [], teams: ['payments'] })
  expect(await save()).toBe(201)

  await eli.leave('/teams/payments')
  await expectBoth({ roles: [], teams: [] })
  expect(await save()).toBe(403)

  await eli.join('/kafka-admins')
  await expectBoth({ roles: ['admin'], teams: [] })

  await eli.disable()
  await expectBoth({ status: 401 })
  expect(await save()).toBe(401)
  const headers = { origin: patchbay.url }
  const data = { challenge: 'c'.repeat(43) }
  expect((await page.request.post(`${patchbay.url}/api/v1/login/code`, { headers, data })).status()).toBe(401)
  await page.goto(`${patchbay.url}/registry`)
  await expect(page.getByRole('heading', { name: 'Sign in to Patchbay' })).toBeVisible()
})

test('the doctor, the log and the page name a wrong secret and a missing scope', async ({ keycloak, deploy, page }) => {
  const patchbay = await deploy({ start: false })
  const realm = await createRealm(keycloak, patchbay)
  await patchbay.configure((s) => (s.auth.session = { recheckSeconds: 5 }))
  await patchbay.start({ only: 'web' })
  await realm.addUser('eli', ['/teams/payments'])
  await signIn(page, patchbay, 'eli')
  const lastFailure = () => logLines(patchbay, 'a sign-in failed').at(-1)
  expect(await identityFaults(patchbay)).toEqual([])

  // A secret that is refused says nothing of the person, so an open session goes on.
  await realm.replaceSecret()
  await expect.poll(() => patchbay.logs()).toMatch(/unauthorized_client.*sessions cannot be re-checked/)
  expect(await me(page, patchbay)).toMatchObject({ teams: ['payments'] })
  const wrongSecret = expect.stringMatching(/^danger: It refuses the client id or secret/)
  expect(await identityFaults(patchbay)).toEqual([wrongSecret])
  await signIn(page, patchbay, 'eli')
  await expect(page.getByRole('main')).toContainText('does not accept Patchbay’s client id or secret')
  await expect.poll(lastFailure).toMatchObject({
    step: 'token',
    error: 'unauthorized_client',
    error_description: 'Invalid client or Invalid client credentials',
  })

  await realm.detachGroupsScope()
  expect(await identityFaults(patchbay)).toEqual([wrongSecret, expect.stringMatching(/^danger: It refuses a scope/)])
  await realm.deleteGroupsScope()
  expect(await identityFaults(patchbay)).toEqual([
    wrongSecret,
    expect.stringMatching(/^danger: It refuses the scope groups/),
  ])
  await startSignIn(page, patchbay)
  await expect(page.getByRole('main')).toContainText('refuses a scope')
  await expect.poll(lastFailure).toMatchObject({
    step: 'authorization',
    error: 'invalid_scope',
    error_description: expect.stringContaining('groups'),
  })
  expect(patchbay.logs()).not.toContain(realm.secret)
})
