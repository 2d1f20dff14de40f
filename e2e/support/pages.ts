import { expect, type Page } from '@playwright/test'

/** The parts of the interface that journeys look at. */
export function onPage(page: Page) {
  return {
    button: (name: string) => page.getByRole('button', { name, exact: true }),
    link: (name: string) => page.getByRole('link', { name, exact: true }),
    row: (name: string) => page.getByRole('row').filter({ has: page.getByRole('link', { name, exact: true }) }),
    tab: (name: string) => page.getByRole('navigation', { name: 'Connector' }).getByRole('link', { name }),
    search: page.getByRole('searchbox'),
    health: page.getByRole('group', { name: 'Health' }),
    sync: page.getByRole('group', { name: 'Sync' }),
    progress: page.getByRole('list', { name: 'Progress' }),
    banner: page.getByRole('status', { name: 'Cluster dev' }),
    stream: page.getByRole('status', { name: 'Live updates' }),
  }
}

/** Waits until a signed-in page's scripts run. A click before that is lost. */
export const scriptsRun = (page: Page) => expect(onPage(page).stream).toHaveText('Live')

/** Counts the documents that the page loads from here on. */
export function countLoads(page: Page) {
  let loads = 0
  page.on('domcontentloaded', () => loads++)
  return () => loads
}
