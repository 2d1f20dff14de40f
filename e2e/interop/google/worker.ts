import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base } from '@/e2e/interop/kamelet-worker'
import { PUBSUB_PLUGIN } from '@/lib/entry/demo/artifacts'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { GOOGLE_KAMELETS } from './plugin'
import { type Google, startGoogle } from './stand-in'

/** The worker has Google's Kamelets and Google's own Pub/Sub plugin, and `google` is all that they can reach. */
export const test = base.extend<object, { google: Google }>({
  google: [
    async ({}, use) => {
      const dir = await mkdtemp(join(tmpdir(), 'patchbay-google-'))
      const google = await startGoogle(dir)
      await use(google)
      await google.close()
      await rm(dir, { recursive: true })
    },
    { scope: 'worker' },
  ],
  workerSetup: [
    async ({ google }, use) =>
      use({ plugins: [GOOGLE_KAMELETS], folders: [await resolveBundle(PUBSUB_PLUGIN)], jvmFlags: google.jvmFlags }),
    { scope: 'worker' },
  ],
})
