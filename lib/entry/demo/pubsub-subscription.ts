import { EventEmitter, once } from 'node:events'

export interface Message {
  messageId: string
  /** The bytes, read as text. */
  data: string
  bytes: Buffer
  attributes: Record<string, string>
}

/** A subscription of the Pub/Sub stand-in. It delivers a message again unless that is acknowledged by its deadline. */
export function createSubscription(topic: string, deadlineSeconds: number) {
  const waiting = new Set<Message>()
  const unacknowledged = new Map<string, { message: Message; deadline?: NodeJS.Timeout }>()
  const activity = new EventEmitter().setMaxListeners(0)

  function offer(message: Message) {
    waiting.add(message)
    activity.emit('waiting')
  }

  /** A client may shorten a deadline, or renew it. */
  function setDeadline(ackId: string, seconds = deadlineSeconds) {
    const entry = unacknowledged.get(ackId)
    if (!entry) return
    clearTimeout(entry.deadline)
    entry.deadline = setTimeout(offer, Math.min(seconds, deadlineSeconds) * 1000, entry.message).unref()
  }

  return {
    topic,
    setDeadline,
    unacknowledged: () => unacknowledged.size,
    add(message: Message) {
      unacknowledged.set(message.messageId, { message })
      offer(message)
    },
    acknowledge(ackId: string) {
      const entry = unacknowledged.get(ackId)
      if (!entry) return
      clearTimeout(entry.deadline)
      waiting.delete(entry.message)
      unacknowledged.delete(ackId)
    },
    /** Waits for messages until the signal, and returns them in the shape of Google's `ReceivedMessage`. */
    async pull(most: number, signal: AbortSignal) {
      if (waiting.size === 0) await once(activity, 'waiting', { signal }).catch(() => {})
      return [...waiting].slice(0, most).map((message) => {
        const { messageId, bytes, attributes } = message
        waiting.delete(message)
        setDeadline(messageId)
        const publishTime = { seconds: Math.floor(Date.now() / 1000) }
        return { ackId: messageId, message: { messageId, data: bytes, attributes, publishTime } }
      })
    },
  }
}

export type Subscription = ReturnType<typeof createSubscription>
