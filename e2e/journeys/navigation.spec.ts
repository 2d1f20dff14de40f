import { expect, test } from '@/e2e/support/fixtures'

test("an admin's navigation shows every entry, from a tablet's width up", async ({ page, patchbay }) => {
  await patchbay.startSession(page, 'admin')
  await page.goto(`${patchbay.url}/sessions`)
  const nav = page.getByRole('navigation', { name: 'Main' })
  for (const width of [768, 1024, 1280]) {
    await page.setViewportSize({ width, height: 800 })
    await expect.poll(() => nav.evaluate((it) => it.scrollWidth - it.clientWidth), { message: `${width} px` }).toBe(0)
  }
})
