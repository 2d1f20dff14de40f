import getPort, { portNumbers } from 'get-port'
import { z } from 'zod'

export const portsSchema = z.object({
  web: z.int(),
  broker: z.int(),
  controller: z.int(),
  connect: z.int(),
  identity: z.int(),
  receiver: z.int(),
  // A folder from an earlier release has none of these.
  prod: z.int().default(8084),
  standIns: z.int().default(4090),
  salesforce: z.int().default(4091),
  pubsub: z.int().default(4092),
})

export type Ports = z.infer<typeof portsSchema>

export const DEFAULT_PORTS: Ports = portsSchema.parse({
  web: 3000,
  broker: 9092,
  controller: 9093,
  connect: 8083,
  identity: 4000,
  receiver: 4080,
})

/** For each part, the wanted port or else the next free one. No two parts get the same. */
export async function choosePorts(wanted: Ports): Promise<Ports> {
  const chosen = { ...wanted }
  for (const part of portsSchema.keyof().options) {
    const next = Math.max(1024, Math.min(wanted[part] + 1, 65_000))
    chosen[part] = await getPort({ host: '127.0.0.1', port: [wanted[part], ...portNumbers(next, next + 100)] })
  }
  return chosen
}
