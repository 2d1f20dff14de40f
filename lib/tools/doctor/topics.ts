import type { Keyring } from '@/lib/adapters/records/keyring'
import { isMigrated } from '@/lib/adapters/records/sign-registries'
import { HEARTBEAT_STALE_MS, heartbeatOf } from '@/lib/adapters/records/status'
import { sessionsSpec, topicNames, topicSpecs } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import type { Decode, Probes, TableFactory, TopicAdmin, TopicDescription } from '@/prisma-free-state'
import { attempt, CALL_MS, REPLAY_MS } from './attempt'
import type { Finding, CommandArgs } from './finding'
import {
  claimsIn,
  DECODERS,
  checkRegistry,
  checkRows,
  type ControlRows,
  type RegistryRows,
  type StatusRows,
} from './records'
import {
  checkRecordCounts,
  checkMissing,
  checkMissingSessions,
  checkStuck,
  checkUnread,
  STUCK_AFTER_MS,
} from './topic-log'
import { checkTopicSettings, type TopicFacts } from './topic-settings'
import { inspectTransaction } from './transaction'

type Ours = Pick<TopicFacts, 'spec' | 'cluster'>

interface Visit<Row> {
  topic: string
  exists?: boolean
  /** The most that one of its partitions has. */
  replicas?: number
  findings: Finding[]
  /** Empty for a missing topic, and undefined for one that was not read to its end. */
  rows?: Map<string, Row>
}

export interface TopicsSeen {
  findings: Finding[]
  /** The most that any partition has, on brokers that are down too. */
  replicas?: number
  status?: StatusRows
  control?: ControlRows
  registries?: Map<string, RegistryRows | undefined>
}

function factsOf({ spec, cluster }: Ours, { configs, partitions, brokers }: TopicDescription): TopicFacts {
  return {
    spec,
    cluster,
    brokers,
    config: Object.fromEntries(Object.entries(configs).map(([name, setting]) => [name, setting?.value ?? undefined])),
    partitions: partitions.map(({ replicas, inSync }) => ({ replicas: replicas.length, inSync: inSync.length })),
  }
}

async function readRows<Row>(store: TableFactory, topic: string, decode: Decode<Row>): Promise<Map<string, Row>> {
  const table = store.table(topic, decode)
  try {
    await table.whenReady()
    return new Map(table.entries())
  } finally {
    await table.stop()
  }
}

/** Without `decode`, no record is read. */
async function visit<Row>(
  store: TableFactory & TopicAdmin & Probes,
  args: CommandArgs,
  ours: Ours,
  decode?: Decode<Row>,
): Promise<Visit<Row>> {
  const { spec } = ours
  const topic = spec.name
  const described = await attempt(store.describeTopic(topic), CALL_MS)
  if (described.failure !== undefined) return { topic, findings: [checkUnread(topic, 'describe', described.failure)] }
  if (!described.value) return { topic, exists: false, findings: [], rows: new Map() }

  const findings = checkTopicSettings(factsOf(ours, described.value), args)
  const replicas = Math.max(...described.value.partitions.map(({ replicas }) => replicas.length))
  const seen = { topic, exists: true, replicas, findings }
  const stuck = await attempt(store.stuckTransactions(topic, STUCK_AFTER_MS), STUCK_AFTER_MS + CALL_MS)
  findings.push(stuck.value ? checkStuck(spec, stuck.value, args) : checkUnread(topic, 'read', stuck.failure))
  if (!decode || stuck.value?.length !== 0) return seen

  const read = await attempt(Promise.all([store.inspectTopic(topic), readRows(store, topic, decode)]), REPLAY_MS)
  if (!read.value) return { ...seen, findings: [...findings, checkUnread(topic, 'read', read.failure)] }
  const [{ records, liveKeys, keyless }, rows] = read.value
  findings.push(...checkRecordCounts(topic, { records, live: liveKeys, keyless }, args))
  return { ...seen, rows }
}

/** Inspects Patchbay's topics side by side, and tries a transaction. It creates none. */
export async function inspectTopics(
  store: TableFactory & TopicAdmin & Probes,
  settings: Settings,
  keyring: Keyring,
  args: CommandArgs,
): Promise<TopicsSeen> {
  const names = topicNames(settings)
  const specs = new Map([...topicSpecs(settings), sessionsSpec(settings)].map((spec) => [spec.name, spec]))
  const look = <Row>(topic: string, decode?: Decode<Row>, cluster?: string): Promise<Visit<Row>> =>
    visit(store, args, { spec: specs.get(topic)!, cluster }, decode)
  const clusters = Object.keys(settings.clusters)

  const migrated = attempt(isMigrated(store, settings), CALL_MS)
  const lookAtHistory = look(names.history)
  const [registries, status, control, history, sessions, transaction] = await Promise.all([
    Promise.all(
      clusters.map(async (name) => {
        const decode = DECODERS.registry({ cluster: name, keyring }, (await migrated).value?.(name) ?? true)
        return { name, ...(await look(names.registry(name), decode, name)) }
      }),
    ),
    look(names.status, DECODERS.status),
    look(names.control, DECODERS.control),
    lookAtHistory,
    look(names.sessions),
    lookAtHistory.then(({ exists = false }) => inspectTransaction(store, settings, exists, args)),
  ])

  // A registry alone proves no earlier start: it may have been brought from another installation.
  const wasSavedTo = registries.some(({ rows }) => [...(rows?.values() ?? [])].some(({ kind }) => kind === 'record'))
  const hasRun = Boolean(status.rows?.size || control.rows?.size || (wasSavedTo && (history.exists || control.exists)))
  const wasLed = (cluster: string): boolean =>
    Boolean(status.rows && (heartbeatOf(status.rows, cluster) || claimsIn(status.rows, cluster).size > 0))
  const isRunning = clusters.some(
    (cluster) => status.rows && Date.now() - (heartbeatOf(status.rows, cluster)?.at ?? 0) < HEARTBEAT_STALE_MS,
  )
  const report = ({ topic, exists, findings }: Visit<unknown>, wasUsed: boolean, more?: Finding[]): Finding[] =>
    exists === false ? [checkMissing(topic, wasUsed, args)] : [...findings, ...(more ?? [])]

  return {
    replicas: Math.max(...[...registries, status, control, history].map(({ replicas = 0 }) => replicas)),
    status: status.rows,
    control: control.rows,
    registries: new Map(registries.map(({ name, rows }) => [name, rows])),
    findings: [
      transaction,
      ...registries.flatMap((each) =>
        report(each, wasLed(each.name), each.rows && checkRegistry(each.topic, each.name, each.rows, keyring)),
      ),
      ...[status, control].flatMap((each) =>
        report(each, hasRun, each.rows && checkRows(each.topic, each.rows, keyring)),
      ),
      ...report(history, hasRun),
      ...(sessions.exists === false && isRunning ? [checkMissingSessions(sessions.topic)] : sessions.findings),
    ],
  }
}
