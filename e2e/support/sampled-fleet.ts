import { pino } from 'pino'
import { Registry } from 'prom-client'
import { FORMAT } from '@/lib/adapters/records/revision'
import { seenKey } from '@/lib/adapters/records/status'
import { settingsSchema } from '@/lib/adapters/settings/schema'
import type { Config } from '@/lib/domain/connector/config'
import { openRuntime } from '@/lib/entry/server/open-runtime'
import { MemoryStore } from '@/prisma-free-state/testing/memory-store'
import type { Store } from '@/prisma-free-state/types'

const NOWHERE = 'http://127.0.0.1:1'

/**
 * The real sampler on the real Kafka behind `kafka`, for more connectors than Connect could run here. A status topic in
 * memory says that they run. It samples only when it is asked, and nothing else calls Kafka.
 */
export async function sampledFleet(kafka: Store, connectors: { name: string; config: Config }[]) {
  const settings = settingsSchema.parse({
    url: NOWHERE,
    keys: [Buffer.alloc(32, 1).toString('base64')],
    kafka: { brokers: ['127.0.0.1:1'] },
    clusters: { dev: { url: NOWHERE } },
    auth: { oidc: { issuer: NOWHERE, clientId: 'patchbay', clientSecret: 'made-up' } },
  })
  const memory = new MemoryStore()
  const base = { settings, log: pino({ level: 'silent' }), metrics: new Registry(), store: memory as unknown as Store }
  const { traffic, topics } = await openRuntime({ ...base, storeOf: () => kafka }, 'patchbay.yaml', AbortSignal.abort())
  const running = { format: FORMAT, revision: null, sync: 'unmanaged', health: 'running', exists: true }
  memory.append(
    ...connectors.map(({ name, config }) => ({
      topic: topics.status,
      key: seenKey('dev', name),
      value: JSON.stringify({ ...running, config }),
    })),
  )
  return traffic
}
