import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { z } from 'zod'

const LONG_POLL_MS = 2000

const messageSchema = z.object({
  id: z.string().optional(),
  channel: z.string(),
  clientId: z.string().default(''),
  subscription: z.string().optional(),
  advice: z.object({ timeout: z.number().optional() }).optional(),
})

/** The Bayeux long-polling protocol, as far as Salesforce's streaming clients use it. */
export function cometdServer() {
  const clients = new Map<string, { channels: Set<string>; queue: object[] }>()
  const activity = new EventEmitter()

  async function answer(message: z.infer<typeof messageSchema>): Promise<object[]> {
    const { id, channel, clientId, subscription } = message
    const reply = { id, channel, clientId, subscription, successful: true }
    if (channel === '/meta/handshake') {
      const newId = randomUUID()
      clients.set(newId, { channels: new Set(), queue: [] })
      return [
        {
          ...reply,
          clientId: newId,
          version: '1.0',
          supportedConnectionTypes: ['long-polling'],
          ext: { replay: true },
        },
      ]
    }
    const client = clients.get(clientId)
    if (!client)
      return [{ ...reply, successful: false, error: '403::Unknown client', advice: { reconnect: 'handshake' } }]
    if (channel === '/meta/subscribe' && subscription) client.channels.add(subscription)
    if (channel === '/meta/unsubscribe' && subscription) client.channels.delete(subscription)
    if (channel === '/meta/disconnect') {
      clients.delete(clientId)
      activity.emit(clientId)
    }
    if (channel !== '/meta/connect') return [reply]
    if (message.advice?.timeout !== 0 && client.queue.length === 0) {
      await once(activity, clientId, { signal: AbortSignal.timeout(LONG_POLL_MS) }).catch(() => {})
    }
    return [...client.queue.splice(0), reply]
  }

  return {
    handle: async (body: unknown) => (await Promise.all(messageSchema.array().parse(body).map(answer))).flat(),
    subscriptions: () => [...clients.values()].flatMap(({ channels }) => [...channels]),
    publish(channel: string, data: object) {
      for (const [clientId, { channels, queue }] of clients) {
        if (!channels.has(channel)) continue
        queue.push({ channel, data })
        activity.emit(clientId)
      }
    },
  }
}
