import { expect, type Page } from '@playwright/test'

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
