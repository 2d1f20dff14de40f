import { isDeepStrictEqual } from 'node:util'
import pLimit from 'p-limit'
import type { Logger } from 'pino'
import type { Lag } from '@/lib/adapters/lag/lag'
import type { SampledCluster } from '@/lib/adapters/lag/sinks'
import type { ControlTable } from '@/lib/adapters/records/control'
import { dealtWithKey, type DealtWith } from '@/lib/adapters/records/dealt-with'
import type { Keyring } from '@/lib/adapters/records/keyring'
import { splitKey, touchesConnectors, type StatusTable } from '@/lib/adapters/records/status'
import { readsRecords, type Settings } from '@/lib/adapters/settings/schema'
import { pause } from '@/lib/base/time'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { DeadLetterCount } from '@/lib/domain/dead-letters/describe-count'
import type { OffsetReader, OffsetReaderFactory, RecordBrowser, TopicState } from '@/prisma-free-state/types'
import { sinksByTopic, type Sink } from './sinks'
import { countOf, tallyOf, type Tally } from './tally'
import { TopicIndex, type TopicBounds } from './topic-index'

/** How many records are indexed of one topic, and of all those of a cluster. */
const PER_TOPIC = 10_000
const PER_CLUSTER = 200_000
/** The store reads for people too, so the samples leave it a turn. */
const READS_AT_ONCE = 2
const MIN_PAUSE_MS = 250
const TOPICS_PER_PAUSE = 1000
const STRETCHED_SECONDS = 30

interface DeadLetterSources {
  settings: Settings
  log: Logger
  keyring: Keyring
  status: StatusTable
  control: ControlTable
  lag: Pick<Lag, 'of'>
  clusters: ReadonlyMap<string, SampledCluster>
  storeOf(alias: string | undefined): OffsetReaderFactory & RecordBrowser
}

interface Watched {
  offsetReader: OffsetReader
  indexes: Map<string, TopicIndex>
  sinks: Map<string, Sink[]>
  /** The plugins' generation that `sinks` was found with, until a connector changes. */
  sinksAt?: number
  counts: Map<string, DeadLetterCount | null>
  capacity: number
  /** Ends the pause before the next sample. */
  wake: AbortController
}

/** Every sink's dead letters, which each process indexes for itself. It writes nothing to Kafka. */
export class DeadLetters {
  private readonly watched = new Map<string, Watched>()
  private readonly listeners = new Set<(cluster: string) => void>()

  constructor(
    private readonly runtime: DeadLetterSources,
    signal: AbortSignal,
  ) {
    runtime.status.subscribe((keys) => {
      if (touchesConnectors(keys)) for (const watched of this.watched.values()) watched.sinksAt = undefined
    })
    if (signal.aborted) return
    for (const cluster of runtime.clusters.keys()) void this.keepSampling(cluster, signal)
    runtime.control.subscribe((keys) => {
      for (const { kind, cluster } of keys === 'all' ? [] : [...keys].map(splitKey))
        if (kind === 'dealt-with') this.watched.get(cluster)?.wake.abort()
    })
    signal.addEventListener('abort', () => this.watched.forEach(({ wake }) => wake.abort()))
  }

  /** Those that are not dealt with. Null if that is not known, or if the connector has no dead-letter topic. */
  count(cluster: string, name: string): DeadLetterCount | null {
    return this.watched.get(cluster)?.counts.get(name) ?? null
  }

  /** Calls back when a count of a cluster has changed. */
  subscribe(listener: (cluster: string) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  /**
   * One sink's dead letters as of now, or why they are not known. It must have a dead-letter topic. A resend or a
   * set-aside needs their positions and shows no content, so `toAct` reads the topic even where records are off.
   */
  async read(sink: ConnectorKey & Sink, { toAct = false } = {}): Promise<Tally | string> {
    const { cluster, name, config } = sink
    const [watched, topic] = [this.watch(cluster), deadLetterTopicOf(config)]
    const [stored, askedAt] = [this.storedMarks(sink, topic), performance.now()]
    const state = (await watched.offsetReader.describe([topic])).get(topic)
    const bounds = boundsOf(state, askedAt)
    if (!bounds && state?.state === 'denied')
      return `Kafka does not let Patchbay describe the topic ${topic}. Patchbay's principal needs the ACLs Describe and Read on it.`
    if (!bounds) return `Kafka did not give the offsets of ${topic}.`
    const kept = this.indexOf(cluster, topic)
    const index = toAct && !kept.readable ? this.newIndex(cluster, topic, true) : kept
    await index.update(bounds, watched.capacity)
    const tally = this.tally(cluster, { name, config }, index, stored)
    if (!isDeepStrictEqual(countOf(tally), this.count(cluster, name))) watched.wake.abort()
    return tally
  }

  /** It asks Kafka for all the offsets at once, and fetches only from topics whose end has moved. */
  async sample(cluster: string): Promise<void> {
    const watched = this.watch(cluster)
    const sampled = this.runtime.clusters.get(cluster)!
    if (watched.sinksAt !== sampled.plugins.generation) watched.sinks = sinksByTopic(this.runtime.status, sampled)
    watched.sinksAt = sampled.plugins.generation
    const { sinks } = watched
    for (const topic of watched.indexes.keys()) if (!sinks.has(topic)) watched.indexes.delete(topic)
    // Marks come first, so that none is ahead of its partition's end.
    const stored = new Map(
      [...sinks].flatMap(([topic, all]) => all.map(({ name }) => [name, this.storedMarks({ cluster, name }, topic)])),
    )
    const [counts, askedAt] = [new Map<string, DeadLetterCount | null>(), performance.now()]
    try {
      const states =
        sinks.size > 0 ? await watched.offsetReader.describe([...sinks.keys()]) : new Map<string, TopicState>()
      const filled = [...states.values()].filter(({ partitions }) => partitions.some(({ start, end }) => start !== end))
      watched.capacity = Math.min(PER_TOPIC, Math.ceil(PER_CLUSTER / filled.length))
      const limit = pLimit(READS_AT_ONCE)
      const countTopic = async (topic: string): Promise<void> => {
        const [index, bounds] = [this.indexOf(cluster, topic), boundsOf(states.get(topic), askedAt)]
        if (!bounds) return
        await index.update(bounds, watched.capacity)
        for (const sink of sinks.get(topic)!)
          counts.set(sink.name, countOf(this.tally(cluster, sink, index, stored.get(sink.name))))
      }
      // One topic that cannot be read leaves the others' counts known.
      const outcomes = await Promise.allSettled([...sinks.keys()].map((topic) => limit(countTopic, topic)))
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
    } finally {
      const changed = !isDeepStrictEqual(counts, watched.counts)
      watched.counts = counts
      if (changed) for (const listener of this.listeners) listener(cluster)
    }
  }

  private tally(cluster: string, sink: Sink, index: TopicIndex, stored: DealtWith | undefined): Tally {
    const others = (this.watch(cluster).sinks.get(index.topic) ?? []).filter(({ name }) => name !== sink.name)
    const lag = this.runtime.lag.of(cluster, sink.name)
    return tallyOf(index, stored, { ...sink, sharers: others.map(({ config }) => config), lag })
  }

  private storedMarks(connectorKey: ConnectorKey, topic: string): DealtWith | undefined {
    const row = this.runtime.control.get(dealtWithKey(connectorKey, topic))
    return row?.kind === 'dealt-with' ? row.value : undefined
  }

  private watch(cluster: string): Watched {
    if (!this.watched.has(cluster)) {
      const offsetReader = this.runtime.storeOf(this.runtime.clusters.get(cluster)!.settings.kafka).offsetReader()
      const empty = { indexes: new Map(), sinks: new Map(), counts: new Map() }
      this.watched.set(cluster, { ...empty, offsetReader, capacity: PER_TOPIC, wake: new AbortController() })
    }
    return this.watched.get(cluster)!
  }

  private indexOf(cluster: string, topic: string): TopicIndex {
    const { indexes } = this.watch(cluster)
    const reads = readsRecords(this.runtime.clusters.get(cluster)!.settings)
    if (!indexes.has(topic)) indexes.set(topic, this.newIndex(cluster, topic, reads))
    return indexes.get(topic)!
  }

  private newIndex(cluster: string, topic: string, reads: boolean): TopicIndex {
    const browser = reads ? this.runtime.storeOf(this.runtime.clusters.get(cluster)!.settings.kafka) : undefined
    return new TopicIndex(topic, browser, this.runtime.keyring.secretsFor('dead letters')[0]!)
  }

  private async keepSampling(cluster: string, signal: AbortSignal): Promise<void> {
    const { settings, log } = this.runtime
    const watched = this.watch(cluster)
    let failing = false
    const logOnce = (error: Error): void => {
      if (!failing) log.warn({ cluster, reason: error.message }, 'could not count dead letters')
      failing = true
    }
    while (!signal.aborted) {
      watched.wake = new AbortController()
      await this.sample(cluster).then(() => (failing = false), logOnce)
      // A page polls for the count, so this runs twice as often as the other samples.
      const seconds = settings.lag.sampleSeconds / 2
      const stretched = Math.min(seconds * Math.ceil(watched.sinks.size / TOPICS_PER_PAUSE), STRETCHED_SECONDS)
      await pause(MIN_PAUSE_MS, signal)
      await pause(Math.max(seconds, stretched) * 1000 - MIN_PAUSE_MS, watched.wake.signal)
    }
  }
}

function boundsOf(state: TopicState | undefined, askedAt: number): TopicBounds | undefined {
  if (state?.state !== 'present' && state?.state !== 'missing') return undefined
  const partitions = state.partitions.flatMap(({ partition, start, end }) =>
    start === null || end === null ? [] : { partition, start, end },
  )
  return partitions.length === state.partitions.length ? { id: state.id, partitions, askedAt } : undefined
}
