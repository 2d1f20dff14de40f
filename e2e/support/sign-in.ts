import type { Page } from '@playwright/test'
import type { Account } from '@/lib/entry/demo/accounts'

/** Goes through the app's sign-in page and the provider's, as a person does. */
export async function signIn(page: Page, url: string, account: Account) {
  const name = 'Sign in with SSO'
  await page.context().clearCookies()
  await page.goto(`${url}/sign-in`)
  await page.getByRole('button', { name }).or(page.getByRole('link', { name })).click()
  await page.getByRole('button', { name: account, exact: true }).click()
  await page.waitForURL(({ origin, pathname }) => origin === url && !pathname.startsWith('/api/'))
  if (page.url().startsWith(`${url}/sign-in`)) throw new Error(`Signing in as ${account} ended at ${page.url()}`)
}

/** The same exchange with the provider, over plain HTTP with the page's cookies. It loads no page, and so costs far less. */
export async function startSession(page: Page, url: string, account: Account) {
  await page.context().clearCookies()
  const choice = await page.request.get(`${url}/sign-in/start?next=/healthz`)
  const landing = await page.request.post(choice.url(), { form: { account } })
  if (landing.url() !== `${url}/healthz`) throw new Error(`Signing in as ${account} ended at ${landing.url()}`)
}
