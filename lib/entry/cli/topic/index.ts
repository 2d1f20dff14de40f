import type { Logger } from 'pino'
import { ConnectClient } from '@/lib/adapters/connect/client'
import { Plugins } from '@/lib/adapters/connect/plugins'
import { openStores } from '@/lib/adapters/kafka/stores'
import { topicNames } from '@/lib/adapters/records/topics'
import { loadKafka, loadSettings } from '@/lib/adapters/settings/load'
import type { Settings } from '@/lib/adapters/settings/schema'
import { counted, figure, printable } from '@/lib/base/text'
import { ignoreClosedPipe } from '@/lib/entry/cli/closed-pipe'
import { requireConsent } from '@/lib/entry/cli/remote/ask'
import { clearProgress, note, print, printJson, progress } from '@/lib/entry/cli/terminal'
import { createLog } from '@/lib/entry/server/log'
import { compactTopic } from '@/lib/tools/topic/compact'
import { copyIntoRegistry } from '@/lib/tools/topic/copy'
import { routeOf, type CopyTopics } from '@/lib/tools/topic/copy-plan'
import { withCures } from '@/lib/tools/topic/cures'
import { refusal } from '@/lib/tools/topic/errors'
import { requireMigratable } from '@/lib/tools/topic/guards'
import type { Tuning } from '@/lib/tools/topic/plan'
import type { Store, TopicDescription } from '@/prisma-free-state'
import { censusLines, compactionLines, copyLines, remarksOn } from './report'

interface CompactOptions {
  config: string
  yes?: boolean
  into?: string
  segmentMs?: string
  minCleanableDirtyRatio?: string
  deleteRetentionMs?: string
}

interface Context {
  store: Store
  settings: Settings
  log: Logger
}

const onProgress = (read: number, total: number): void => progress(`Read ${figure(read)} of ${figure(total)} offsets`)
const warn = (warnings: string[]): void => note(warnings.map((warning) => `Warning: ${warning}`))

async function withStore(
  file: string,
  kafka: Settings['kafka'],
  work: (store: Store, log: Logger) => Promise<void>,
): Promise<void> {
  const log = createLog('warn', 'stderr')
  const stores = openStores({ kafka, kafkaClusters: {} }, log)
  ignoreClosedPipe()
  try {
    await work(stores.store, log)
  } catch (error) {
    // A message may quote a key.
    if (error instanceof Error) error.message = printable(error.message)
    throw withCures(error, file)
  } finally {
    clearProgress()
    await stores.close()
  }
}

export function inspect(topic: string, { config, json }: { config: string; json?: boolean }): Promise<void> {
  return withStore(config, loadKafka(config), async (store) => {
    const inspection = await store.inspectTopic(topic, { onProgress })
    const { description, ...census } = inspection
    if (json) printJson({ topic, ...census, partitions: description.partitions, configs: description.configs })
    else print(censusLines(inspection))
    warn(remarksOn(inspection))
  })
}

export function compact(topic: string, options: CompactOptions): Promise<void> {
  const tuning: Tuning = {
    'segment.ms': options.segmentMs,
    'min.cleanable.dirty.ratio': options.minCleanableDirtyRatio,
    'delete.retention.ms': options.deleteRetentionMs,
  }
  const settings = loadSettings(options.config)
  return withStore(options.config, settings.kafka, async (store, log) => {
    const context = { store, settings, log }
    const found = await requireMigratable(store, settings, topic)
    const owner = Object.keys(settings.clusters).find((cluster) => topicNames(settings).registry(cluster) === topic)
    // No setting makes a registry of a topic with several partitions.
    const cluster = options.into ?? (found.partitions.length > 1 ? owner : undefined)
    if (cluster === undefined) return inPlace(context, found, tuning, options.yes)
    const route = routeOf(settings, topic, cluster)
    if (Object.values(tuning).some(Boolean))
      throw refusal('usage', `A copy leaves ${topic} as it is. Copy first, and then tune ${route.target}.`)
    await copy(context, route, options.yes)
  })
}

async function inPlace({ store }: Context, found: TopicDescription, tuning: Tuning, yes?: boolean): Promise<void> {
  const { topic, partitions } = found
  const changed = await compactTopic(store, found, tuning, {
    onProgress,
    show(plan) {
      print(compactionLines(plan))
      warn(plan.warnings)
      if (partitions.length > 1)
        note('If it holds connector configs, use --into CLUSTER: a registry has one partition.')
    },
    confirm: () => requireConsent(`Change the settings of ${topic}?`, yes),
  })
  print(
    changed
      ? `Changed ${topic}, and verified its settings. Compaction is eventual: superseded values stay for a while.`
      : `Nothing to change: ${topic} is compacted already, and Kafka cleans it in its own time.`,
  )
}

async function copy({ store, settings, log }: Context, route: CopyTopics, yes?: boolean): Promise<void> {
  const { source, cluster, target } = route
  const clusterSettings = settings.clusters[cluster]!
  const written = await copyIntoRegistry(
    store,
    settings,
    route,
    new Plugins(new ConnectClient(clusterSettings), log, settings.secretKeyPatterns),
    {
      onProgress,
      show(plan) {
        print(copyLines(plan))
        warn(plan.warnings)
        if (plan.write.length === 0) return
        print(
          clusterSettings.review
            ? `Since ${cluster} has review, each connector will wait for an admin.`
            : 'A worker will claim the connectors that Connect has with the same config, and start those that it lacks.',
        )
      },
      confirm: () => requireConsent(`Copy ${source} to ${target}?`, yes),
    },
  )
  print(written > 0 ? `Copied ${counted(written, 'connector')} to ${target}, and verified them.` : 'Nothing to copy.')
  if (clusterSettings.topic === source) print(`Remove clusters.${cluster}.topic from the settings, to use ${target}.`)
}
