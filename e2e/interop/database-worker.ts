import { copyFile, mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { DEBEZIUM } from '@/e2e/support/bundles'
import { test as base, unique } from '@/e2e/support/fixtures'
import { startConnect } from '@/e2e/support/stack'
import type { Bundle } from '@/lib/entry/demo/artifacts'
import type { ConnectWorker } from '@/lib/entry/demo/connect-worker'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { APICURIO_CONVERTER, JDBC_SINK } from './database-bundles'

const LOGS = 'test-results/interop'

/**
 * A `test` whose `worker` is a Connect cluster with Debezium's PostgreSQL source, its JDBC sink, Apicurio's converter
 * and these further plugins. A spec's tests share it. Await its `ready()`.
 */
export const databaseTest = (...more: Bundle[]) =>
  base.extend<object, { worker: ConnectWorker }>({
    worker: [
      async ({ stack }, use) => {
        const plugins = []
        for (const bundle of [DEBEZIUM, JDBC_SINK, APICURIO_CONVERTER, ...more])
          plugins.push(await resolveBundle(bundle))
        const groupId = unique('databases')
        const dir = join(stack.dir, groupId)
        const worker = await startConnect(stack, { dir, groupId, plugins })
        await use(worker)
        await worker.stop(1000)
        await mkdir(LOGS, { recursive: true })
        await copyFile(worker.log, join(LOGS, `${groupId}.log`))
        await rm(dir, { recursive: true, force: true })
      },
      { scope: 'worker', timeout: 600_000 },
    ],
  })
