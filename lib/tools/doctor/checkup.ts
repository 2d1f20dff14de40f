import { pino } from 'pino'
import { openStores, type Stores } from '@/lib/adapters/kafka/stores'
import { Keyring } from '@/lib/adapters/records/keyring'
import { loadSettings, SettingsError } from '@/lib/adapters/settings/load'
import type { Settings } from '@/lib/adapters/settings/schema'
import { counted, printable } from '@/lib/base/text'
import { LEVELS, type Checkup } from '@/lib/contract/schemas/checkup'
import type { ClusterFacts } from '@/prisma-free-state'
import { attempt, CALL_MS, type Attempt } from './attempt'
import { judgeConnect, visitConnect } from './connect'
import { about, few, sentence, siteOf, type Finding, type Site } from './finding'
import { examineIdentity } from './identity'
import { judgeContested, judgeUnknownClusters, judgeUnknownTeams } from './ownership'
import { heartbeatIn, recordsOf } from './records'
import { judgeSettings, unloadable } from './settings'
import { judgeBrokers } from './topic-settings'
import { examineTopics, type TopicsSeen } from './topics'
import { examineUnsealed } from './unsealed'
import { judgeWorker } from './worker'

/** Dangers come first. Names and reasons are other people's text, so nothing leaves with a control character. */
export function conclude(all: Finding[]): Checkup {
  const findings = LEVELS.flatMap((level) => all.filter((finding) => finding.level === level)).map(
    (finding) =>
      Object.fromEntries(Object.entries(finding).map(([field, text]) => [field, printable(text)])) as Finding,
  )
  return { at: new Date().toISOString(), level: findings[0]?.level ?? 'ok', findings }
}

/** Without `alias`, it is the cluster of Patchbay's topics. */
function judgeKafka(reached: Attempt<ClusterFacts>, brokers: string[], alias?: string): Finding {
  const { ok, warning, danger } = about('kafka', alias ? `Kafka ${alias}` : 'Kafka')
  if (reached.value) return ok(`The cluster ${reached.value.id} has ${counted(reached.value.brokers, 'broker')}.`)
  const summary = `${few(brokers)} cannot be used. ${sentence(reached.failure)}`
  const cure = `Restore Kafka, or correct brokers, tls and sasl under ${alias ? `kafkaClusters.${alias}` : 'kafka'}.`
  return alias
    ? warning(summary, { risk: 'Lag, flow and topic suggestions are missing for the Connect that uses it.', cure })
    : danger(summary, {
        risk: 'Saves answer 503, nothing is reconciled, and no process starts. The topics and the worker were not checked.',
        cure,
      })
}

async function check(settings: Settings, { store, storeOf }: Stores, site: Site): Promise<Finding[]> {
  // A heartbeat is read after this, so a slow examination does not age it.
  const now = Date.now()
  const clusters = Object.entries(settings.clusters)
  const aliases = [...new Set(clusters.flatMap(([, { kafka }]) => kafka ?? []))]
  const reaching = attempt(store.describeCluster(), CALL_MS)
  const reading = reaching.then<TopicsSeen>(({ value }) =>
    value ? examineTopics(store, settings, new Keyring(settings.keys), site) : { findings: [] },
  )
  const [kafka, topics, others, identity, connects] = await Promise.all([
    reaching,
    reading,
    Promise.all(aliases.map((alias) => attempt(storeOf(alias).describeCluster(), CALL_MS))),
    examineIdentity(settings),
    Promise.all(clusters.map(([, cluster]) => visitConnect(cluster))),
  ])

  const { status, control, registries } = topics
  const perCluster = clusters.flatMap(([name, { kafka: alias }], index) => {
    const facts = connects[index]!
    const registry = registries?.get(name)
    const records = registry && status && control && recordsOf(name, registry, status, control)
    const kafkaId = (alias ? others[aliases.indexOf(alias)]! : kafka).value?.id
    const connectAnswers = Boolean(facts.root.value && facts.healthy.value)
    return [
      ...judgeConnect(name, facts, kafkaId, records),
      ...(status ? [judgeWorker(name, heartbeatIn(status, name), { now, connectAnswers }, site)] : []),
    ]
  })
  const unsealed = await Promise.all(
    clusters.flatMap(([name], index) => {
      const registry = registries?.get(name)
      if (!registry || !status || !control) return []
      return examineUnsealed(settings, name, { registry, status, control }, Boolean(connects[index]!.plugins.value))
    }),
  )
  return [
    ...judgeSettings(settings, now),
    ...identity,
    judgeKafka(kafka, settings.kafka.brokers),
    ...(kafka.value ? judgeBrokers(Math.max(kafka.value.brokers, topics.replicas ?? 0), site) : []),
    ...aliases.map((alias, index) => judgeKafka(others[index]!, settings.kafkaClusters[alias]!.brokers, alias)),
    ...perCluster,
    ...(status ? [...judgeUnknownClusters(status, settings), ...judgeContested(status, now)] : []),
    ...judgeUnknownTeams(registries ?? [], settings),
    ...topics.findings,
    ...unsealed,
  ]
}

/**
 * Runs every check, on connections of its own: it needs no running Patchbay, and disturbs none. A service that fails
 * is a finding, never an error. `file` goes into the cures' commands.
 */
export async function examine(settings: Settings, file: string): Promise<Checkup> {
  const stores = openStores(settings, pino({ enabled: false }))
  return conclude(await check(settings, stores, siteOf(settings, file)).finally(() => stores.close()))
}

export async function examineFile(file: string): Promise<Checkup> {
  let settings: Settings
  try {
    settings = loadSettings(file)
  } catch (error) {
    if (error instanceof SettingsError) return conclude([unloadable(error.message)])
    throw error
  }
  return examine(settings, file)
}
