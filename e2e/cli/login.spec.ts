import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@/e2e/support/fixtures'
import { cliPath, runCli } from '@/e2e/support/serve-process'

test('a person logs the command line in through SSO, by loopback or by pasting, and tokens expire', async ({
  deploy,
  page,
}, testInfo) => {
  const made = JSON.parse((await runCli(['token', 'ci', '--group', 'payments', '--json'])).stdout)
  const patchbay = await deploy({
    start: false,
    settings(s) {
      s.auth.serviceTokens.push(made.entry)
      s.auth.serviceTokens.find(({ name }) => name === 'admin').expires = '2020-01-31'
    },
  })
  await patchbay.start({ only: 'web' })
  const { url } = patchbay
  const env = { XDG_CONFIG_HOME: testInfo.outputPath('config'), PATCHBAY_URL: '', PATCHBAY_TOKEN: '' }
  const stored = () => JSON.parse(readFileSync(join(env.XDG_CONFIG_HOME, 'patchbay/logins.json'), 'utf8')).servers[url]
  const call = (path: string, token: string, init = {}) =>
    fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${token}` }, ...init })
  const me = async (token: string) => (await call('/me', token)).json()
  const button = (name: string) => page.getByRole('button', { name, exact: true })

  async function startLogin(...args: string[]) {
    const child = spawn(process.execPath, [cliPath(), 'login', ...args], {
      env: { ...process.env, ...env },
      timeout: 60_000,
    })
    let output = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
    const ended = once(child, 'close').then(([code]) => ({ code, output }))
    await expect.poll(() => output).toMatch(/cli-login\S+\n/)
    await page.goto(/http\S+/.exec(output)[0])
    return { ended, stdin: child.stdin }
  }

  const first = await startLogin(url, '--no-browser')
  await page.getByRole('link', { name: 'Sign in with SSO' }).click()
  await button('engineer').click()
  await button('Log in').click()
  await expect(page.getByRole('heading', { name: 'You are logged in' })).toBeVisible()
  expect(await first.ended).toEqual({ code: 0, output: expect.stringContaining(`Logged in to ${url} as engineer`) })

  const { token } = stored()
  const session = await (await page.request.get(`${url}/api/v1/me`)).json()
  expect(session).toMatchObject({ id: expect.stringMatching(/^user:/), teams: ['payments'] })
  expect(await me(token)).toEqual(session)
  const data = { challenge: 'c'.repeat(43) }
  for (const headers of [{ authorization: `Bearer ${token}` }, { origin: 'http://127.0.0.1:1' }])
    expect((await page.request.post(`${url}/api/v1/login/code`, { headers, data })).status()).toBe(403)

  const cancelled = await startLogin('--no-browser')
  await button('Cancel').click()
  expect(await cancelled.ended).toEqual({
    code: 1,
    output: expect.stringContaining('patchbay: The login was cancelled'),
  })
  expect(stored().token).toBe(token)
  await runCli(['logout'], { env })
  expect(stored()).toBeUndefined()
  expect(await me(token)).toMatchObject({ status: 401, detail: expect.stringContaining('Your login has ended') })

  const pasted = await startLogin('--paste')
  await button('Log in').click()
  pasted.stdin.write(`${await page.getByLabel('Paste this code').inputValue()}\n`)
  expect((await pasted.ended).code).toBe(0)
  expect(await me(stored().token)).toEqual(session)
  expect(patchbay.logs()).not.toContain(token)

  expect(await me(made.token)).toMatchObject({ name: 'ci', teams: ['payments'] })
  expect(Date.parse((await me(made.token)).expiresAt)).toBe(Date.parse(made.entry.expires))
  expect(await me(patchbay.tokens.admin)).toMatchObject({ status: 401, detail: expect.stringContaining('2020-01-31') })
  const metrics = await (await fetch(`${url}/metrics`)).text()
  expect(metrics).toMatch(/^patchbay_token_expiry_seconds\{token="ci"\} 777\d{4}\b/m)
  expect(metrics).toMatch(/^patchbay_token_expiry_seconds\{token="admin"\} -/m)

  await patchbay.stop()
  const unheard = await runCli(['logout'], { env })
  expect(unheard).toMatchObject({ code: 1, stderr: expect.stringMatching(/Cannot reach.*a copy of it may work until/) })
  expect(stored()).toBeUndefined()
})
