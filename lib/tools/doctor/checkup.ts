import { pino } from 'pino'
import { openStores, type Stores } from '@/lib/adapters/kafka/stores'
import { Keyring } from '@/lib/adapters/records/keyring'
import { heartbeatOf } from '@/lib/adapters/records/status'
import { loadSettings, SettingsError } from '@/lib/adapters/settings/load'
import type { Settings } from '@/lib/adapters/settings/schema'
import { counted, printable } from '@/lib/base/text'
import { LEVELS, type Checkup } from '@/lib/contract/schemas/checkup'
import type { ClusterFacts } from '@/prisma-free-state'
import { attempt, CALL_MS, type Attempt } from './attempt'
import { checkConnect, readConnectFacts } from './connect'
import { findingsFor, few, sentence, commandArgs, type Finding, type CommandArgs } from './finding'
import { inspectIdentity } from './identity'
import { checkContested, checkUnknownClusters, checkUnknownTeams } from './ownership'
import { recordsOf } from './records'
import { inspectSchemaRegistry } from './schema-registry'
import { checkSettings, unloadable } from './settings'
import { checkBrokers } from './topic-settings'
import { inspectTopics, type TopicsSeen } from './topics'
import { inspectUnsealed } from './unsealed'
import { checkWorker } from './worker'

/** Dangers come first. Names and reasons are other people's text, so nothing leaves with a control character. */
export function toCheckup(all: Finding[]): Checkup {
  const findings = LEVELS.flatMap((level) => all.filter((finding) => finding.level === level)).map(
    (finding) =>
      Object.fromEntries(Object.entries(finding).map(([field, text]) => [field, printable(text)])) as Finding,
  )
  return { at: new Date().toISOString(), level: findings[0]?.level ?? 'ok', findings }
}

/** Without `alias`, it is the cluster of Patchbay's topics. */
function checkKafka(reached: Attempt<ClusterFacts>, brokers: string[], alias?: string): Finding {
  const { ok, warning, danger } = findingsFor('kafka', alias ? `Kafka ${alias}` : 'Kafka')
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

async function runChecks(settings: Settings, { store, storeOf }: Stores, args: CommandArgs): Promise<Finding[]> {
  // A heartbeat is read after this, so a slow checkup does not age it.
  const now = Date.now()
  const clusters = Object.entries(settings.clusters)
  const aliases = [...new Set(clusters.flatMap(([, { kafka }]) => kafka ?? []))]
  const reaching = attempt(store.describeCluster(), CALL_MS)
  const reading = reaching.then<TopicsSeen>(({ value }) =>
    value ? inspectTopics(store, settings, new Keyring(settings.keys), args) : { findings: [] },
  )
  const [kafka, topics, others, identity, connects, schemaRegistries] = await Promise.all([
    reaching,
    reading,
    Promise.all(aliases.map((alias) => attempt(storeOf(alias).describeCluster(), CALL_MS))),
    inspectIdentity(settings),
    Promise.all(clusters.map(([, cluster]) => readConnectFacts(cluster))),
    Promise.all(
      clusters.flatMap(([name, { schemaRegistry: each }]) => (each ? inspectSchemaRegistry(name, each) : [])),
    ),
  ])

  const { status, control, registries } = topics
  const perCluster = clusters.flatMap(([name, { kafka: alias }], index) => {
    const facts = connects[index]!
    const registry = registries?.get(name)
    const records = registry && status && control && recordsOf(name, registry, status, control)
    const kafkaId = (alias ? others[aliases.indexOf(alias)]! : kafka).value?.id
    const connectAnswers = Boolean(facts.root.value && facts.healthy.value)
    return [
      ...checkConnect(name, facts, kafkaId, records),
      ...(status ? [checkWorker(name, heartbeatOf(status, name), { now, connectAnswers }, args)] : []),
    ]
  })
  const unsealed = await Promise.all(
    clusters.flatMap(([name], index) => {
      const registry = registries?.get(name)
      if (!registry || !status || !control) return []
      return inspectUnsealed(settings, name, { registry, status, control }, Boolean(connects[index]!.plugins.value))
    }),
  )
  return [
    ...checkSettings(settings, now),
    ...identity,
    checkKafka(kafka, settings.kafka.brokers),
    ...(kafka.value ? checkBrokers(Math.max(kafka.value.brokers, topics.replicas ?? 0), args) : []),
    ...aliases.map((alias, index) => checkKafka(others[index]!, settings.kafkaClusters[alias]!.brokers, alias)),
    ...perCluster,
    ...schemaRegistries,
    ...(status ? [...checkUnknownClusters(status, settings), ...checkContested(status, now)] : []),
    ...checkUnknownTeams(registries ?? [], settings),
    ...topics.findings,
    ...unsealed,
  ]
}

/**
 * Runs every check, on connections of its own: it needs no running Patchbay, and disturbs none. A service that fails
 * is a finding, never an error. `file` goes into the cures' commands.
 */
export async function runCheckup(settings: Settings, file: string): Promise<Checkup> {
  const stores = openStores(settings, pino({ enabled: false }))
  return toCheckup(await runChecks(settings, stores, commandArgs(settings, file)).finally(() => stores.close()))
}

export async function runCheckupOnFile(file: string): Promise<Checkup> {
  let settings: Settings
  try {
    settings = loadSettings(file)
  } catch (error) {
    if (error instanceof SettingsError) return toCheckup([unloadable(error.message)])
    throw error
  }
  return runCheckup(settings, file)
}
