import { expect, test } from '@/e2e/support/fixtures'
import { onPage, scriptsRun } from '@/e2e/support/pages'

test('signing in returns to the page that was asked for, and signing out ends the session', async ({
  page,
  patchbay,
}) => {
  const ui = onPage(page)
  const wanted = `${patchbay.url}/registry?q=orders&health=failed`
  await page.goto(wanted)
  await ui.link('Sign in with SSO').click()
  await ui.button('engineer').click()
  await expect(page).toHaveURL(wanted)
  await expect(ui.search).toHaveValue('orders')

  await scriptsRun(page)
  await page.getByRole('button', { name: /^Account/ }).click()
  await expect(page.getByRole('menu')).toContainText('Teams: payments')
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(page.getByText('You are signed out.')).toBeVisible()

  await page.goto(wanted)
  await ui.link('Sign in with SSO').click()
  await ui.button('admin').click()
  await scriptsRun(page)
  await page.getByRole('button', { name: /^Account/ }).click()
  await expect(page.getByRole('menu')).toContainText('Roles: admin')
})

test('someone in no team is told how to get access', async ({ page, patchbay }) => {
  await patchbay.signIn(page, 'visitor')
  await expect(page.getByRole('heading', { name: 'Registry' })).toBeVisible()
  await expect(page.getByText('ask your platform team to add you')).toBeVisible()
})

test('an address that names nothing says so, and offers the way back', async ({ page, patchbay }) => {
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${encodeURIComponent('what is this?')}`)
  await expect(page.getByRole('heading', { name: 'No connector named what is this?' })).toBeVisible()
  await page.goto(`${patchbay.url}/clusters/nowhere/connectors/orders`)
  await expect(page.getByRole('heading', { name: 'Page not found' })).toBeVisible()
  await onPage(page).link('Go to the registry').click()
  await expect(page).toHaveURL(`${patchbay.url}/registry`)
})
