import { defineConfig } from '@playwright/test'
import suite from '../../playwright.config'

/** Each spec here starts a heavy peer beside Kafka and Connect, so they run one at a time and apart from the suite. */
export default defineConfig({
  ...suite,
  testDir: '.',
  testIgnore: [],
  outputDir: '../../test-results/interop',
  globalSetup: '../support/global-setup.ts',
  workers: 1,
})
