import { EventEmitter, once } from 'node:events'
import { readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import grpc from '@grpc/grpc-js'
import { serviceAccountKey, startGoogleFront } from './google-front'
import { pubSubServices } from './pubsub-services'
import { randomName } from './random-name'

const LONG_POLL_MS = 1000

interface Message {
  messageId: string
  data: string
  attributes: Record<string, string>
}

interface PublishRequest {
  topic: string
  messages: { data: Buffer; attributes: Record<string, string> }[]
}

interface SubscriberRequest {
  subscription: string
  maxMessages: number
  ackIds: string[]
}

interface Options {
  /** The files of a certificate that Connect trusts. */
  cert: string
  key: string
  /** The port of the HTTPS proxy that Connect uses. */
  proxyPort: number
  port?: number
  project?: string
}

const unary =
  <Request>(handler: (request: Request) => unknown): grpc.handleUnaryCall<Request, unknown> =>
  async ({ request, metadata }, respond) => {
    if (metadata.get('authorization').length === 0) return respond({ code: grpc.status.UNAUTHENTICATED })
    try {
      respond(null, await handler(request))
    } catch (error) {
      respond(error as grpc.ServiceError)
    }
  }

/** A stand-in for Google Pub/Sub, over TLS. */
export async function startPubSub({ project = randomName('project'), ...options }: Options) {
  const topics = new Map<string, Message[]>()
  const subscriptions = new Map<string, { topic: string; waiting: Message[]; unacknowledged: Set<string> }>()
  const activity = new EventEmitter().setMaxListeners(0)
  const notFound = (resource: string) =>
    Object.assign(new Error(`Resource not found: ${resource}`), { code: grpc.status.NOT_FOUND })

  function shortName(resource: string) {
    if (!resource.startsWith(`projects/${project}/`)) throw notFound(resource)
    return resource.split('/')[3]!
  }
  function subscriptionAt(resource: string) {
    const subscription = subscriptions.get(shortName(resource))
    if (!subscription) throw notFound(resource)
    return subscription
  }
  const messages = (topic: string) => topics.get(topic) ?? topics.set(topic, []).get(topic)!
  function publish(topic: string, data: string, attributes: Record<string, string> = {}) {
    const message = { messageId: randomName('message'), data, attributes }
    messages(topic).push(message)
    for (const subscription of subscriptions.values()) {
      if (subscription.topic !== topic) continue
      subscription.waiting.push(message)
      subscription.unacknowledged.add(message.messageId)
    }
    activity.emit('published')
    return message.messageId
  }

  const server = new grpc.Server()
  const { publisher, subscriber } = pubSubServices()
  server.addService(publisher, {
    Publish: unary<PublishRequest>((request) => ({
      messageIds: request.messages.map((each) => publish(shortName(request.topic), String(each.data), each.attributes)),
    })),
  })
  server.addService(subscriber, {
    GetSubscription: unary<SubscriberRequest>(({ subscription: name }) => ({
      name,
      topic: `projects/${project}/topics/${subscriptionAt(name).topic}`,
    })),
    Pull: unary<SubscriberRequest>(async ({ subscription, maxMessages }) => {
      const { waiting } = subscriptionAt(subscription)
      if (waiting.length === 0)
        await once(activity, 'published', { signal: AbortSignal.timeout(LONG_POLL_MS) }).catch(() => {})
      const received = waiting.splice(0, maxMessages).map((message) => ({
        ackId: message.messageId,
        message: {
          ...message,
          data: Buffer.from(message.data),
          publishTime: { seconds: Math.floor(Date.now() / 1000) },
        },
      }))
      return { receivedMessages: received }
    }),
    Acknowledge: unary<SubscriberRequest>(({ subscription, ackIds }) => {
      for (const id of ackIds) subscriptionAt(subscription).unacknowledged.delete(id)
      return {}
    }),
  })
  const pair = { cert_chain: readFileSync(options.cert), private_key: readFileSync(options.key) }
  const port = await promisify(server.bindAsync.bind(server))(
    `127.0.0.1:${options.port ?? 0}`,
    grpc.ServerCredentials.createSsl(null, [pair]),
  )
  const front = await startGoogleFront(options.proxyPort, port).catch((error: unknown) => {
    server.forceShutdown()
    throw error
  })

  return {
    project,
    endpoint: `localhost:${port}`,
    serviceAccountKey: serviceAccountKey(project, front.tokenUri),
    messages,
    publish,
    createSubscription: (name: string, topic: string) =>
      void subscriptions.set(name, { topic, waiting: [], unacknowledged: new Set() }),
    unacknowledged: (name: string) => subscriptions.get(name)?.unacknowledged.size,
    async close() {
      await front.close()
      server.forceShutdown()
    },
  }
}

export type PubSub = Awaited<ReturnType<typeof startPubSub>>
