import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const HTML = '<img src=x onerror=alert(1)>'

test('a name, comment, value or trace that holds HTML stays text, and no page breaks its content security policy', async ({
  patchbay,
  connect,
  page,
}) => {
  const [admin, failing, odd] = [patchbay.api('admin'), unique('html'), `${unique('html')} ${HTML}`]
  // Camel's refusal of this option quotes its value.
  const config = timerConfig('payments.html', { note: HTML, 'camel.component.timer.nosuch': HTML })
  await admin.put(failing, { config, comment: HTML })
  await connect.put(odd, timerConfig('payments.html'))
  await expect.poll(async () => (await admin.get(failing)).body.health).toBe('failed')
  await expect.poll(async () => (await admin.get(odd)).status).toBe(200)

  const complaints: string[] = []
  page.on('dialog', (dialog) => void complaints.push(dialog.message()))
  page.on('console', (line) => void (/Content.Security.Policy/i.test(line.text()) && complaints.push(line.text())))
  await patchbay.startSession(page, 'admin')
  const connector = (name: string) => `/clusters/dev/connectors/${encodeURIComponent(name)}`
  const tabs = ['configuration', 'configuration?view=raw', 'history'].map((tab) => `${connector(failing)}/${tab}`)
  for (const path of ['/registry?q=html', connector(failing), ...tabs, connector(odd), `/audit?q=${failing}`]) {
    const response = await page.goto(patchbay.url + path)
    expect(response.headers()['content-security-policy']).toMatch(
      /script-src 'self' 'nonce-[\w-]+';.*frame-ancestors 'none'/,
    )
    await expect(page.getByRole('main').getByText(HTML).filter({ visible: true }).first()).toBeVisible()
    await expect(page.locator('img[src=x]')).toHaveCount(0)
  }
  await page.goto(`${patchbay.url + connector(failing)}/edit`)
  await page.getByRole('button', { name: 'JSON' }).click()
  await expect(page.locator('.cm-content')).toContainText(HTML)
  expect(complaints).toEqual([])
  await admin.delete(failing)
})

test('a session with hundreds of groups is small, and changes nothing from another origin', async ({
  patchbay,
  page,
}) => {
  await patchbay.signIn(page, 'engineer')
  const cookies = (await page.context().cookies()).filter(({ name }) => name.includes('session-token'))
  expect(cookies.map(({ value, httpOnly }) => [value.length < 1000, httpOnly])).toEqual([[true, true]])

  const api = patchbay.api(null)
  const name = unique('origin')
  const put = async (headers: object) =>
    (
      await api.put(
        name,
        { config: timerConfig('payments.origin'), state: 'stopped' },
        { cookie: `${cookies[0].name}=${cookies[0].value}`, ...headers },
      )
    ).status
  expect(await put({ origin: 'http://127.0.0.1:1' })).toBe(403)
  expect(await put({ origin: 'null' })).toBe(403)
  expect(await put({ 'sec-fetch-site': 'same-site' })).toBe(403)
  expect(await put({ origin: patchbay.url })).toBe(201)
})

test('validation is limited for each caller by itself', async ({ patchbay }) => {
  const validate = async (account: 'other-engineer' | 'admin') => {
    const api = patchbay.api(account)
    return api.request('POST', `${api.path('limited')}/validate`, { body: { config: {} } })
  }
  const answers = await Promise.all(Array.from({ length: 300 }, () => validate('other-engineer')))
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200, 429]))
  expect(answers.find(({ status }) => status === 429).headers['retry-after']).toBe('2')
  expect((await validate('admin')).status).toBe(200)
  await expect.poll(async () => (await validate('other-engineer')).status).toBe(200)
})
