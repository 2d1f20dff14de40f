import { chromium, type Page } from '@playwright/test'
import type { Benchmark } from '@/e2e/bench/bench'
import { typicalConnector } from '@/e2e/bench/configs'
import { fleets, startFleet } from '@/e2e/bench/fleet'
import { interleave, median, timed } from '@/e2e/bench/measure'
import { atMost, type Result } from '@/e2e/bench/report'
import { onPage } from '@/e2e/support/pages'
import suite from '@/playwright.config'

const WARM_UP = 3
const ROUNDS = 9

/** Playwright's own waits look too seldom for a measurement. */
const shows = (page: Page, selector: string, text: string) =>
  page.waitForFunction(
    ([all, wanted]) => [...document.querySelectorAll(all!)].some((each) => each.textContent!.trim() === wanted),
    [selector, text],
  )

async function openRegistry(page: Page, url: string) {
  await page.goto(url)
  await shows(page, '[aria-label="Live updates"]', 'Live')
}

const STEPS: Record<string, (page: Page, url: string, name: string) => Promise<number>> = {
  'opening the registry': (page, url) => timed(() => openRegistry(page, url)),
  async 'a search'(page, url, name) {
    await openRegistry(page, url)
    return timed(async () => {
      await onPage(page).search.fill(`${name} camel`)
      await page.waitForFunction(
        (wanted) => [...document.querySelectorAll('tbody tr')].every((row) => row.textContent!.includes(wanted)),
        name,
      )
    })
  },
  'opening a form': (page, url, name) =>
    timed(async () => {
      await page.goto(`${url}/clusters/dev/connectors/${name}/edit`)
      await shows(page, 'button:enabled', 'Review')
    }),
}

export const browser: Benchmark = async (bench, shared) => {
  const sizes = { few: await startFleet(bench, 10), many: (await fleets(shared)).large }
  const launched = await chromium.launch({ ...suite.use!.launchOptions, args: ['--disable-gpu'] })
  bench.atClose(() => launched.close())
  const pages = { few: await launched.newPage(), many: await launched.newPage() }
  for (const side of ['few', 'many'] as const) await sizes[side].deployment.startSession(pages[side], 'admin')

  const results: Result[] = []
  for (const [title, step] of Object.entries(STEPS)) {
    const on = (side: keyof typeof sizes) => (round: number) =>
      step(pages[side], sizes[side].deployment.url, typicalConnector(round % 10).name)
    const samples = await interleave(WARM_UP + ROUNDS, { few: on('few'), many: on('many') })
    const [few, many] = [samples.few, samples.many].map((all) => median(all.slice(WARM_UP)))
    results.push({ work: `In a browser at 10,000 connectors, ${title}`, ...atMost(1.5, many!, few!, 'with 10') })
  }
  return results
}
