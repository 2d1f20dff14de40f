import { unavailable } from '@/prisma-free-state/errors'
import { isDenial } from '@/prisma-free-state/kafkajs/errors'
import type { Offsets } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { FetchLoop, type FetchListener } from '@/prisma-free-state/table/fetch-loop'
import { describeTopic, noSuchTopic } from './describe'
import type { Scan, ScanOptions, TopicDescription } from './types'

const STANDSTILL_MS = 15_000
/** A healthy writer's transaction is decided well within this. */
const TRANSACTION_MS = 1500
const LOOK_MS = 250
const READINGS = 4

const stableOffsets = ({ partitions }: TopicDescription): Offsets =>
  new Map(partitions.map(({ partition, lastStable }) => [partition, lastStable]))

/** Reads a topic once. The fetch loop would wait out any outage and any transaction; this gives up, and says why. */
export async function scanTopic(
  options: StoreOptions,
  topic: string,
  listener: Omit<FetchListener, 'replayed'>,
  { onProgress, patienceMs = STANDSTILL_MS }: ScanOptions,
  signal: AbortSignal,
): Promise<Scan> {
  async function describe(): Promise<TopicDescription> {
    const found = await describeTopic(options, topic, signal)
    if (!found) throw noSuchTopic(topic)
    return found
  }

  const description = await describe()
  const { partitions } = description
  const failing = new AbortController()
  let readings = 0
  const loop = new FetchLoop(options, topic, {
    replayed() {},
    reset() {
      if (++readings > READINGS) failing.abort(unavailable(`The log of ${topic} is cut faster than it can be read`))
      listener.reset()
    },
    records(records) {
      try {
        if (!failing.signal.aborted) listener.records(records)
      } catch (error) {
        failing.abort(error)
      }
    },
  })
  const positionIn = (partition: number): number => loop.progress?.positions.get(partition) ?? 0
  const until = (condition: () => unknown): Promise<void> =>
    loop.conditions.until(() => {
      signal.throwIfAborted()
      if (isDenial(loop.failure)) throw unavailable(`Kafka did not let ${topic} be read`, loop.failure)
      return loop.progress?.replayed || condition()
    }, failing.signal)

  let [moves, stillMs] = [0, 0]
  const watch = setInterval(() => {
    stillMs = (loop.progress?.moves ?? 0) === moves ? stillMs + LOOK_MS : 0
    moves = loop.progress?.moves ?? 0
    if (stillMs >= patienceMs)
      failing.abort(unavailable(`The reading of ${topic} stood still for ${patienceMs / 1000} s`, loop.failure))
    let [read, total] = [0, 0]
    for (const { partition, start, highWatermark } of partitions) {
      read += Math.max(start, Math.min(highWatermark, positionIn(partition))) - start
      total += highWatermark - start
    }
    onProgress?.(read, total)
    loop.conditions.changed()
  }, LOOK_MS)

  try {
    const stable = stableOffsets(description)
    await until(() => loop.progress?.reached(stable))
    const deadline = Date.now() + TRANSACTION_MS
    await until(() => Date.now() >= deadline)
    if (!loop.progress?.replayed) {
      // Either a transaction is in the way, or much was written during the reading.
      const later = stableOffsets(await describe())
      await until(() => loop.progress?.reached(later))
    }
    const blocked = partitions.flatMap(({ partition, highWatermark }) => {
      const offset = positionIn(partition)
      return offset < highWatermark ? [{ partition, offset, unread: highWatermark - offset }] : []
    })
    return { description, blocked }
  } finally {
    clearInterval(watch)
    await loop.stop()
  }
}
