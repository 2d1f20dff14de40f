import { test as base, expect, unique } from '@/e2e/store/fixtures'
import { type Enricher, type Pipeline, startEnricher } from '@/e2e/support/enricher'

export { expect }

export const COMPACT = { 'cleanup.policy': 'compact' }
export const OFTEN = { intervals: [100] }

interface Fixtures {
  /** Names only. The topics that get them are deleted at the end. */
  names: Pipeline & { deadLetter: string }
  enrich: (options?: { brokers?: string[]; args?: string[] }) => Promise<Enricher>
}

export const test = base.extend<Fixtures>({
  async names({ topics }, use) {
    const name = unique('enrich')
    await use({
      input: `${name}.logs`,
      table: `${name}.users`,
      output: `${name}.out`,
      deadLetter: `${name}.out.dead-letter`,
    })
    await topics.delete(...(await topics.list()).filter((topic) => topic.startsWith(name)))
  },
  async enrich({ stack, names }, use, info) {
    const started: Enricher[] = []
    await use(async ({ brokers = stack.brokers, args = [] } = {}) => {
      const enricher = await startEnricher(info.outputDir, brokers, names, ['--verbose', ...args])
      started.push(enricher)
      await enricher.ready()
      return enricher
    })
    await Promise.all(started.map((each) => each.stop(0)))
  },
})
