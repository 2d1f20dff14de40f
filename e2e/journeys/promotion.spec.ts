import { configFromCard } from '@/e2e/cards/from-card'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, press } from '@/e2e/support/form'

const [USER, PASSWORD] = ['authUsername', 'authPassword'].map(
  (name) => `camel.component.http.httpConfiguration.${name}`,
)
const basic = (login) => `Basic ${btoa(login)}`

test('after a promotion, the far end receives one whole login', async ({
  deploy,
  connect,
  connectProxy,
  receiver,
  topics,
  kcat,
  page,
}) => {
  // Only the target has to run. The source is a cluster whose Connect, as seen through the proxy, takes no connector.
  connectProxy.on({ path: /^\/connectors/ }, { status: 503 })
  const patchbay = await deploy({ settings: (s) => (s.clusters.staging = { url: connectProxy.url }) })
  const [source, target] = [patchbay.api('engineer', { cluster: 'staging' }), patchbay.api('engineer')]
  const [header, user] = [unique('header'), unique('user')]
  async function save(api, name, entries) {
    const values = { topics: `payments.${name}`, url: `${receiver.url}/${name}`, ...entries }
    const { status, text } = await api.put(name, { config: await configFromCard(connect.url, 'http-sink', values) })
    expect(status, text).toBe(201)
  }
  await Promise.all([header, user].map((name) => topics.create(`payments.${name}`)))
  await save(source, header, { method: 'PUT' })
  await save(target, header, { login: 'header', authorization: 'Bearer prod-token' })
  await save(source, user, { method: 'PUT', login: 'basic', authUsername: 'devuser', authPassword: 'devpass' })
  await save(target, user, { login: 'basic', authUsername: 'produser', authPassword: 'prodpass' })

  /** Only the promoted config sends with PUT. Records go on being produced, since the old task may take the first. */
  const received = (name) =>
    expect.poll(async () => {
      await kcat.produce(`payments.${name}`, 'k', 'v')
      return receiver.requests.findLast(({ path, method }) => path === `/${name}` && method === 'PUT')?.headers
        .authorization
    })

  await test.step("with the defaults, it is the target's", async () => {
    for (const name of [header, user]) {
      const { status, text } = await source.request('POST', `${source.path(name)}/promote`, { body: { to: 'dev' } })
      expect(status, text).toBe(200)
    }
    await received(header).toBe('Bearer prod-token')
    await received(user).toBe(basic('produser:prodpass'))
  })

  await test.step("the source's user comes only with a password that is typed for it", async () => {
    const body = { to: 'dev', keep: { [USER]: false } }
    const mixed = await source.request('POST', `${source.path(user)}/promote`, { body })
    expect([mixed.status, mixed.body.errors]).toMatchObject([422, [{ key: PASSWORD }]])

    await patchbay.startSession(page, 'engineer')
    await page.goto(`${patchbay.url}/clusters/staging/connectors/${user}`)
    await expect(page.getByRole('status', { name: 'Live updates' })).toContainText('Live')
    await press(page, 'More')
    await page.getByRole('menuitem', { name: 'Promote' }).click()
    await page.getByRole('checkbox', { name: /Keep the login of dev/ }).uncheck()
    await expect(field(page, USER)).toHaveValue('devuser')
    await field(page, PASSWORD).fill('typedpass ')
    await expect(page.getByText('This secret ends with white space')).toBeVisible()
    await press(page, 'Remove the white space')
    await field(page, PASSWORD).press('Enter')
    await press(page, 'Promote to dev')
    await received(user).toBe(basic('devuser:typedpass'))
  })
  expect(receiver.requests.map(({ headers }) => headers.authorization)).not.toContain(basic('devuser:prodpass'))
})
