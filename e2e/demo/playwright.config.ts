import { defineConfig } from '@playwright/test'
import suite from '../../playwright.config'

/** The demo brings its own Kafka and Connect, so its tests run apart from the suite's, and one at a time. */
export default defineConfig({
  ...suite,
  testDir: '.',
  testIgnore: [],
  outputDir: '../../test-results/demo',
  globalSetup: undefined,
  workers: 1,
})
