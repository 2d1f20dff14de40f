import { expect, test } from '@/e2e/support/fixtures'

test('the catalog keeps its search and filters in the URL', async ({ page, patchbay }) => {
  await patchbay.startSession(page, 'engineer')
  const titles = page.getByRole('region', { name: 'Cards' }).getByRole('heading', { level: 3 })
  await page.goto(`${patchbay.url}/catalog?q=webhook`)
  await expect(titles).toHaveText(['HTTP sink'])
  await page.getByRole('link', { name: 'Sources 0' }).click()
  await expect(page).toHaveURL(/q=webhook&direction=source/)
  await page.getByRole('link', { name: 'Show all cards' }).click()
  await page.getByRole('searchbox').fill('salesforce source')
  await expect(titles).toHaveText(['Salesforce source'])
})

test('a card whose plugin is missing says so, and names the artifact', async ({ page, deploy, connectProxy }) => {
  // A stand-in for a Connect cluster that has no plugins.
  connectProxy.on({ method: 'GET', path: /^\/connector-plugins\/?(\?|$)/ }, { status: 200, body: [] })
  const bare = await deploy({ settings: (settings) => (settings.clusters.dev.url = connectProxy.url) })
  await bare.startSession(page, 'engineer')
  await expect(async () => {
    await page.goto(`${bare.url}/catalog?family=Google`)
    expect(await page.getByRole('region', { name: 'Cards' }).innerText()).toMatch(
      /Not installed.*pubsub-group-kafka-connector/s,
    )
  }).toPass()
  await expect(page.getByRole('link', { name: 'Google Pub/Sub sink' })).toBeHidden()
})
