import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { onPage } from '@/e2e/support/pages'

test('a held outside write is under Requests and Needs attention until an admin decides', async ({
  deploy,
  kcat,
  page,
}) => {
  const patchbay = await deploy({ settings: (settings) => (settings.clusters.dev.review = true) })
  const [ui, name] = [onPage(page), unique('held')]
  await patchbay.startSession(page, 'admin')
  await page.goto(`${patchbay.url}/requests`)
  await expect(page.getByText('No open requests')).toBeVisible()
  await expect(ui.stream).toHaveText('Live')

  await kcat.produce(patchbay.topics.registry, name, JSON.stringify({ ...timerConfig(`payments.${name}`), name }))
  await expect(page.getByRole('region', { name: 'Outside writes' })).toContainText(name)
  await expect(page.getByText('No open requests')).toBeHidden()
  const counted = page.getByRole('link', { name: /^Requests\s*1\s*open/ })
  await expect(counted).toBeVisible()

  await page.goto(`${patchbay.url}/registry?attention=true`)
  await expect(ui.banner).toBeHidden()
  await expect(ui.row(name)).toContainText('Pending')
  await counted.click()
  await page.getByRole('region', { name: 'Outside writes' }).getByRole('link', { name }).click()
  await ui.button('Discard').click()
  await ui.button('Discard write').click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(page.getByRole('link', { name: 'Requests', exact: true }).first()).toBeVisible()
  await expect(counted).toBeHidden()
  expect((await patchbay.api('admin').request('GET', '/api/v1/requests')).body.held).toEqual([])
})
