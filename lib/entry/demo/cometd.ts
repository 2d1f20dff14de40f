import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { z } from 'zod'

const LONG_POLL_MS = 2000
const RETAINED_EVENTS = 10_000
const ONLY_NEW_EVENTS = -1

const messageSchema = z.object({
  id: z.string().optional(),
  channel: z.string(),
  clientId: z.string().default(''),
  subscription: z.string().optional(),
  advice: z.object({ timeout: z.number().optional() }).optional(),
  ext: z.object({ replay: z.union([z.boolean(), z.record(z.string(), z.number())]).optional() }).optional(),
})

/** The Bayeux long-polling protocol, as far as Salesforce's streaming clients use it, with its replay of past events. */
export function cometdServer() {
  const clients = new Map<string, { channels: Set<string>; queue: object[] }>()
  const activity = new EventEmitter()
  const retained: { channel: string; replayId: number; data: object }[] = []

  /** A subscriber names the last event that it has, or -2 for all that are retained. */
  function replay(channel: string, wanted: boolean | Record<string, number> | undefined): object[] {
    const after = (typeof wanted === 'object' ? wanted[channel] : undefined) ?? ONLY_NEW_EVENTS
    if (after === ONLY_NEW_EVENTS) return []
    return retained
      .filter((each) => each.channel === channel && each.replayId > after)
      .map(({ data }) => ({ channel, data }))
  }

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
    if (channel === '/meta/subscribe' && subscription && !client.channels.has(subscription)) {
      client.channels.add(subscription)
      client.queue.push(...replay(subscription, message.ext?.replay))
      if (client.queue.length > 0) activity.emit(clientId)
    }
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
    publish(channel: string, data: { event: { replayId: number } } & Record<string, unknown>) {
      if (retained.push({ channel, replayId: data.event.replayId, data }) > RETAINED_EVENTS) retained.shift()
      for (const [clientId, { channels, queue }] of clients) {
        if (!channels.has(channel)) continue
        queue.push({ channel, data })
        activity.emit(clientId)
      }
    },
  }
}
