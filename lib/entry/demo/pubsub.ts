import { readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import grpc from '@grpc/grpc-js'
import { serviceAccountKey, startGoogleFront } from './google-front'
import { pubSubServices } from './pubsub-services'
import { createSubscription, type Message, type Subscription } from './pubsub-subscription'
import { randomName } from './random-name'

const LONG_POLL_MS = 1000
const STREAMED_BATCH = 100

interface PublishRequest {
  topic: string
  messages: { data: Buffer; attributes: Record<string, string> }[]
}

interface SubscriberRequest {
  subscription: string
  maxMessages: number
  ackIds: string[]
  ackDeadlineSeconds: number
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
  const subscriptions = new Map<string, Subscription>()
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
  function publish(topic: string, data: string | Buffer, attributes: Record<string, string> = {}) {
    const message = { messageId: randomName('message'), data: String(data), bytes: Buffer.from(data), attributes }
    if (message.bytes.length === 0 && Object.keys(attributes).length === 0)
      throw Object.assign(new Error('A message needs data or an attribute.'), { code: grpc.status.INVALID_ARGUMENT })
    messages(topic).push(message)
    for (const subscription of subscriptions.values()) if (subscription.topic === topic) subscription.add(message)
    return message.messageId
  }

  /** The first request names the subscription. Google's Java client acknowledges by separate calls. */
  function streamingPull(call: grpc.ServerDuplexStream<SubscriberRequest, unknown>) {
    const ended = new AbortController()
    for (const event of ['cancelled', 'end', 'error']) call.on(event, () => ended.abort())
    call.once('data', async (request: SubscriberRequest) => {
      try {
        const subscription = subscriptionAt(request.subscription)
        while (!ended.signal.aborted) {
          const receivedMessages = await subscription.pull(STREAMED_BATCH, ended.signal)
          if (receivedMessages.length > 0) call.write({ receivedMessages })
        }
        call.end()
      } catch (error) {
        call.emit('error', error)
      }
    })
  }

  const server = new grpc.Server()
  const { publisher, subscriber } = pubSubServices()
  server.addService(publisher, {
    Publish: unary<PublishRequest>((request) => ({
      messageIds: request.messages.map((each) => publish(shortName(request.topic), each.data, each.attributes)),
    })),
  })
  server.addService(subscriber, {
    GetSubscription: unary<SubscriberRequest>(({ subscription: name }) => ({
      name,
      topic: `projects/${project}/topics/${subscriptionAt(name).topic}`,
    })),
    Pull: unary<SubscriberRequest>(async ({ subscription, maxMessages }) => ({
      receivedMessages: await subscriptionAt(subscription).pull(maxMessages, AbortSignal.timeout(LONG_POLL_MS)),
    })),
    StreamingPull: streamingPull,
    Acknowledge: unary<SubscriberRequest>(({ subscription, ackIds }) => {
      for (const id of ackIds) subscriptionAt(subscription).acknowledge(id)
      return {}
    }),
    ModifyAckDeadline: unary<SubscriberRequest>(({ subscription, ackIds, ackDeadlineSeconds }) => {
      for (const id of ackIds) subscriptionAt(subscription).setDeadline(id, ackDeadlineSeconds)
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
    accessToken: front.accessToken,
    topics: () => [...topics.keys()],
    messages,
    publish,
    createSubscription: (name: string, topic: string, deadlineSeconds = 60) =>
      void subscriptions.set(name, createSubscription(topic, deadlineSeconds)),
    unacknowledged: (name: string) => subscriptions.get(name)?.unacknowledged(),
    async close() {
      await front.close()
      server.forceShutdown()
    },
  }
}

export type PubSub = Awaited<ReturnType<typeof startPubSub>>
