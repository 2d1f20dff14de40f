import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { defineConfig } from '@playwright/test'

/** The headless shell has no browser interface to draw, which on two cores is much of a journey's time. */
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']
const onPath = BROWSERS.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)))

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  testIgnore: ['**/e2e/demo/**', '**/e2e/interop/**'],
  globalSetup: './e2e/support/global-setup.ts',
  // Tests spend much of their time waiting for the worker's next pass. Four keep two cores busy.
  workers: 4,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 300_000,
  expect: { timeout: 45_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    // With no GPU, every frame of a spinner is drawn on the cores that the tests need.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 45_000,
    navigationTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.PATCHBAY_CHROMIUM || onPath.find((file) => existsSync(file)),
      args: [
        '--disable-gpu',
        // Pages live for seconds, which repays neither a second process for drawing nor optimised code.
        '--in-process-gpu',
        '--disable-software-rasterizer',
        '--js-flags=--no-opt --no-maglev',
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
})
