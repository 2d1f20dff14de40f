import { violations } from '@/e2e/support/axe'
import { camel, expect, test } from './kamelet-worker'

test.use({
  workerSetup: { plugins: [{ name: 'timer', kamelets: ['timer-source'], artifacts: camel('timer'), stock: true }] },
})

test('with only the timer plugin, only the Camel cards that its folder can run are offered, and the rest is folded away', async ({
  page,
  patchbay,
}) => {
  const readyCards = async () => {
    const { body } = await patchbay.api('engineer').request('GET', '/api/v1/clusters/dev/cards')
    return body.items.filter((card) => card.ready && card.class.includes('.camel.'))
  }
  // The folder also holds camel-log, which the timer's libraries bring along.
  await expect
    .poll(readyCards)
    .toMatchObject([{ id: 'timer-source', bindings: ['kamelet', 'generic'] }, { id: 'log-sink' }])

  await patchbay.signIn(page, 'engineer')
  await page.goto(`${patchbay.url}/catalog`)
  const salesforce = page.getByRole('list', { name: 'Not installed' }).getByText('Salesforce source')
  await expect(page.getByRole('link', { name: 'Timer source' })).toBeVisible()
  await expect(salesforce).toBeHidden()
  await page.locator('summary', { hasText: 'Not installed' }).press('Enter')
  await expect(salesforce).toBeVisible()
  expect(await violations(page)).toEqual([])
  await page.goto(`${patchbay.url}/catalog?q=source`)
  await expect(salesforce).toBeVisible()
})
