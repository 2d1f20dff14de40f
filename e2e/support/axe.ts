import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Page } from '@playwright/test'
import type Axe from 'axe-core'

const SOURCE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

declare const axe: typeof Axe

/** What axe finds. It is loaded once for each document, and only violations leave the browser: both save seconds. */
export async function violations(page: Page, scope: { within?: string; rule?: string } = {}) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${SOURCE};undefined`)
  return page.evaluate(async ({ within, rule }) => {
    // A colour is measured only once it has arrived.
    for (const animation of document.getAnimations())
      if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish()
    const options: Axe.RunOptions = { resultTypes: ['violations'], ...(rule && { runOnly: [rule] }) }
    const { violations } = await axe.run(within ?? document, options)
    return violations.flatMap(({ id, impact, nodes }) => nodes.map(({ html }) => ({ id, impact, html })))
  }, scope)
}
