import { expect, test } from '@/e2e/support/fixtures'
import { onPage } from '@/e2e/support/pages'

test('every page says when the heartbeat has stopped', async ({ deploy, kcat, page }) => {
  const patchbay = await deploy({ start: false })
  await patchbay.start({ only: 'web' })
  await patchbay.signIn(page, 'admin')
  const { banner } = onPage(page)
  // Stands in for a worker, whose last heartbeat would take 20 s to grow old.
  const beat = (at: number) => {
    const heartbeat = { at, lastSeen: at, worker: 'gone', connect: 'ok', reason: null }
    const value = JSON.stringify({ format: 1, ...heartbeat, version: null, kafkaClusterId: null })
    return kcat.produce(patchbay.topics.status, 'worker/dev', value)
  }

  await beat(Date.now())
  await expect(banner).toBeHidden()
  await beat(Date.now() - 60_000)
  await expect(banner).toContainText(/No worker is reconciling dev.*Last seen/)
  for (const path of ['/catalog', '/import', '/requests', '/audit', '/clusters/dev/connectors/missing']) {
    await page.goto(patchbay.url + path)
    await expect(banner).toContainText('No worker is reconciling dev')
  }

  await test.step('and takes it back, even if the first read of the good news is lost', async () => {
    let lost = 0
    await page.route('**/api/v1/clusters', async (route) => {
      const response = await route.fetch()
      const good = (await response.json()).items[0].condition === 'ok'
      await (good && lost++ === 0 ? route.fulfill({ status: 502 }) : route.fulfill({ response }))
    })
    await beat(Date.now() + 60_000)
    await expect(banner).toBeHidden()
    await expect.poll(() => lost).toBeGreaterThan(1)
    await page.unrouteAll({ behavior: 'ignoreErrors' })
  })
})
