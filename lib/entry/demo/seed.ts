import { z } from 'zod'
import { DAY_MS } from '@/lib/base/time'
import { openStore } from '@/prisma-free-state'
import { examples, type Example } from './examples'
import type { Ports } from './ports'
import type { Credentials } from './settings'

const connectorSchema = z.object({ revision: z.string().nullable(), config: z.record(z.string(), z.string()) })

interface Options {
  url: string
  tokens: Credentials['tokens']
  ports: Ports
  /** Absent on the first run. */
  previousPorts?: Ports
}

async function produce(ports: Ports, topic: string, records: NonNullable<Example['records']>): Promise<void> {
  const silent = (): void => {}
  const log = { debug: silent, info: silent, warn: silent }
  const store = openStore({ brokers: [`127.0.0.1:${ports.broker}`], clientId: 'patchbay-demo', log })
  try {
    await store.ensureTopics([{ name: topic, holds: 'events', retentionMs: 7 * DAY_MS }])
    await store.producer().send(records.map(([key, value]) => ({ topic, key, value })))
  } finally {
    await store.close()
  }
}

/**
 * Saves the example connectors through the REST API on the first run. Later runs leave them as people left them, but
 * for an address whose port has moved: the old one now belongs to another program. Resolves with a line per failure.
 */
export async function seed({ url, tokens, ports, previousPorts }: Options): Promise<string[]> {
  const previous = previousPorts && examples(previousPorts)
  const outcomes = examples(ports).map(async ({ name, team, author, config, records }, index) => {
    const address = `${url}/api/v1/clusters/dev/connectors/${name}`
    const headers = { authorization: `Bearer ${tokens[author]}`, 'content-type': 'application/json' }
    const save = async (body: unknown, condition: Record<string, string>): Promise<void> => {
      const answer = await fetch(address, {
        method: 'PUT',
        headers: { ...headers, ...condition },
        body: JSON.stringify(body),
      })
      if (!answer.ok && answer.status !== 412) throw new Error(`${answer.status} ${await answer.text()}`)
    }
    const saved = previous?.[index]?.config
    if (!saved && records) await produce(ports, config.topics!, records)
    if (!saved) return save({ config, team, comment: 'An example, saved by the demo' }, { 'if-none-match': '*' })

    const moved = Object.entries(config).filter(([key, value]) => saved[key] !== value)
    if (moved.length === 0) return
    const answer = await fetch(address, { headers })
    if (answer.status === 404) return
    const current = connectorSchema.parse(await answer.json())
    const changes = moved.filter(([key]) => current.config[key] === saved[key])
    if (current.revision === null || changes.length === 0) return
    const body = { config: { ...current.config, ...Object.fromEntries(changes) }, comment: "The demo's ports changed" }
    return save(body, { 'if-match': `"${current.revision}"` })
  })
  const results = await Promise.allSettled(outcomes)
  return results.flatMap((result, index) =>
    result.status === 'rejected'
      ? [`Could not save the example ${examples(ports)[index]?.name}: ${String(result.reason)}`]
      : [],
  )
}
