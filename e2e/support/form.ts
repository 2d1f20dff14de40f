import { expect, type Page } from '@playwright/test'
import type { Deployment } from './deployment'
import { unique } from './names'

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true })
export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
export const unfold = (page: Page, title: string) => page.locator('summary', { hasText: title }).click()

/** The form's fields take input once its scripts run. */
export const formReady = (page: Page) => expect(page.getByRole('button', { name: 'Review' })).toBeEnabled()

export async function fill(page: Page, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await field(page, label).fill(value)
}

export async function reviewAndSave(page: Page, name: string) {
  await press(page, 'Review')
  await page.getByRole('button', { name: /^(Create connector|Save changes)$/ }).click()
  await page.waitForURL(`**/connectors/${name}`)
}

export const jsonEditor = (page: Page) => page.getByRole('textbox', { name: 'Config as JSON' })
export const readJson = async (page: Page) => JSON.parse(await jsonEditor(page).innerText())

/** Saves a stopped connector of team payments, and opens its form. */
export async function openForEdit(page: Page, patchbay: Deployment, config: Record<string, string>) {
  const name = unique('form')
  const { status, body, text } = await patchbay.api('admin').put(name, { config, team: 'payments', state: 'stopped' })
  expect(status, text).toBe(201)
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/edit`)
  await formReady(page)
  return { name, revision: body.revision, stored: async () => (await patchbay.api('admin').get(name)).body }
}
