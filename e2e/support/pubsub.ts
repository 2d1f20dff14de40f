import { EventEmitter, once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import grpc from '@grpc/grpc-js'
import protoLoader from '@grpc/proto-loader'
import { serviceAccountKey, startGoogleFront } from './google-front'
import type { Json } from './http'
import { unique } from './names'
import type { Stack } from './stack'

const LONG_POLL_MS = 1000

interface Message {
  messageId: string
  data: string
  attributes: Record<string, string>
}

function services() {
  const protos = dirname(createRequire(import.meta.url).resolve('google-proto-files/package.json'))
  const definition = protoLoader.loadSync('google/pubsub/v1/pubsub.proto', { includeDirs: [protos], defaults: true })
  const service = (name: string) => definition[`google.pubsub.v1.${name}`] as grpc.ServiceDefinition
  return { publisher: service('Publisher'), subscriber: service('Subscriber') }
}

const unary =
  (handler: (request: Json) => unknown): grpc.handleUnaryCall<Json, Json> =>
  async ({ request, metadata }, respond) => {
    if (metadata.get('authorization').length === 0) return respond({ code: grpc.status.UNAUTHENTICATED })
    try {
      respond(null, await handler(request))
    } catch (error) {
      respond(error as grpc.ServiceError)
    }
  }

/** A stand-in for Google Pub/Sub, over TLS with the certificate that the stack's Connect trusts. */
export async function startPubSub(stack: Stack) {
  const project = unique('project')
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
    const message = { messageId: unique('message'), data, attributes }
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
  const { publisher, subscriber } = services()
  server.addService(publisher, {
    Publish: unary((request) => ({
      messageIds: request.messages.map((each: Json) =>
        publish(shortName(request.topic), String(each.data), each.attributes),
      ),
    })),
  })
  server.addService(subscriber, {
    GetSubscription: unary(({ subscription: name }) => ({
      name,
      topic: `projects/${project}/topics/${subscriptionAt(name).topic}`,
    })),
    Pull: unary(async ({ subscription, maxMessages }) => {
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
    Acknowledge: unary(({ subscription, ackIds }) => {
      for (const id of ackIds) subscriptionAt(subscription).unacknowledged.delete(id)
      return {}
    }),
  })
  const pair = { cert_chain: readFileSync(stack.pubsub.cert), private_key: readFileSync(stack.pubsub.key) }
  const port = await promisify(server.bindAsync.bind(server))(
    '127.0.0.1:0',
    grpc.ServerCredentials.createSsl(null, [pair]),
  )
  const front = await startGoogleFront(stack.pubsub.proxyPort, port)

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
