import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { tryJson } from '@/lib/base/json'
import { listen, type Listening } from './loopback'
import type { PubSub } from './pubsub'
import type { Salesforce } from './salesforce'
import { type PageState, standInPage } from './stand-in-page'

const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'cache-control': 'no-store',
  'content-security-policy':
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'",
}

const readJson = (typed: unknown): unknown => tryJson(String(typed))

const eventSchema = z.object({
  channel: z
    .string()
    .trim()
    .regex(
      /^\/(topic|event|data)\/\w+$/,
      'Use /topic/Contacts for a PushTopic, /event/Order__e for a platform event, or /data/ContactChangeEvent for change data.',
    ),
  fields: z.preprocess(readJson, z.record(z.string(), z.unknown(), 'Use a JSON object, such as {"Name": "Ada"}.')),
})

const messageSchema = z.object({
  topic: z
    .string()
    .trim()
    .regex(
      /^[A-Za-z][\w.~+%-]{2,254}$/,
      "Use the topic's ID: a letter, then at least two more characters, with no spaces.",
    ),
  // A browser sends each line break as CRLF.
  data: z
    .string()
    .min(1, 'Type the text of the message.')
    .transform((data) => data.replaceAll('\r\n', '\n')),
  key: z.string().default(''),
})

/** Serves the page that shows what the stand-ins hold, and makes their events. */
export function startStandInServer(salesforce: Salesforce, pubsub: PubSub, port?: number): Promise<Listening> {
  const state: PageState = { salesforce, pubsub, events: [] }

  function take(path: string, typed: Record<string, string>): z.ZodError | undefined {
    if (path === '/salesforce') {
      const { data: event, error } = eventSchema.safeParse(typed)
      if (!event) return error
      salesforce.publish(event.channel, event.fields)
      state.events.push(event)
    } else {
      const { data: message, error } = messageSchema.safeParse(typed)
      if (!message) return error
      pubsub.publish(message.topic, message.data, message.key ? { key: message.key } : {})
    }
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<ServerResponse> {
    const { method, url: path = '', headers } = request
    // It has no sign-in, so other sites must neither read it under their own name nor post to it.
    const { host = '', origin = `http://${host}` } = headers
    if (!/^(127\.0\.0\.1|localhost):\d+$/.test(host) || origin !== `http://${host}`)
      return response.writeHead(403).end()
    if (method === 'GET') return response.writeHead(200, HEADERS).end(standInPage(state))
    if (method !== 'POST' || !['/salesforce', '/pubsub'].includes(path)) return response.writeHead(404).end()

    const typed = Object.fromEntries(new URLSearchParams(await text(request)))
    const issue = take(path, typed)?.issues[0]
    if (!issue) return response.writeHead(303, { location: '/' }).end()
    const refused = { typed, field: String(issue.path[0]), message: issue.message }
    return response.writeHead(422, HEADERS).end(standInPage({ ...state, refused }))
  }

  return listen(
    createServer((request, response) => answer(request, response).catch(() => response.destroy())),
    port,
  )
}
