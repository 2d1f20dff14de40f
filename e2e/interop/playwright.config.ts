import { defineConfig } from '@playwright/test'
import suite from '../../playwright.config'

/** Each spec here starts a heavy peer beside Kafka and Connect, so they run apart from the suite, and only two at a time. */
export default defineConfig({
  ...suite,
  testDir: '.',
  testIgnore: [],
  outputDir: '../../test-results/interop',
  globalSetup: '../support/global-setup.ts',
  workers: 2,
})
