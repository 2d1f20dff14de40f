import { readFile } from 'node:fs/promises'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { field, press } from '@/e2e/support/form'
import { scriptsRun } from '@/e2e/support/pages'

test('unticking one of all that match leaves the others, on every page', async ({ page, deploy }) => {
  // Without a worker, none of these reaches Connect.
  const patchbay = await deploy({ start: false })
  await patchbay.start({ only: 'web' })
  const prefix = unique('many')
  const names = Array.from({ length: 62 }, (_each, at) => `${prefix}-${at + 10}`)
  const connectors = names.map((name) => ({ name, config: timerConfig('payments.many'), state: 'stopped' }))
  await patchbay.api('engineer').request('POST', '/api/v1/clusters/dev/batch', { body: { connectors } })
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/registry?q=${prefix}`)
  await scriptsRun(page)
  await field(page, 'Select this page').check()
  await press(page, 'Select all 62 that match')
  await field(page, `Select ${names[0]}`).uncheck()
  await expect(page.getByText('61 selected')).toBeVisible()
  await page.getByRole('link', { name: 'Next page' }).click()
  await expect(field(page, `Select ${names[61]}`)).toBeChecked()

  const download = page.waitForEvent('download')
  await press(page, 'Export')
  await page.getByRole('menuitem', { name: 'JSON' }).click()
  const exported = await readFile(await (await download).path(), 'utf8')
  expect(names.filter((name) => exported.includes(name))).toEqual(names.slice(1))

  await press(page, 'Actions')
  await page.getByRole('menuitem', { name: 'Pause', exact: true }).click()
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(61)
  await expect(page.getByRole('dialog')).not.toContainText(names[0])
})
