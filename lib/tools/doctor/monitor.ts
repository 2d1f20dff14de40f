import { isDeepStrictEqual } from 'node:util'
import { keyIdOf, type Keyring } from '@/lib/adapters/records/keyring'
import { configIn, type RegistryRow } from '@/lib/adapters/records/registry'
import { splitKey } from '@/lib/adapters/records/status'
import { sessionsSpec, topicSpecs } from '@/lib/adapters/records/topics'
import type { Monitor, Runtime } from '@/lib/adapters/runtime'
import { oneAtATime, repeat } from '@/lib/base/time'
import type { Finding, CommandArgs } from './finding'
import { checkContested, checkUnknownClusters, checkUnknownTeams } from './ownership'
import { checkRegistry, type RegistryRows, type StatusRows } from './records'
import { selectRecords } from './select-records'
import { checkMissing, checkMissingSessions } from './topic-log'
import { checkTopicSettings } from './topic-settings'

const CHECK_EVERY_MS = 10_000
const TOPIC_CHECKS = ['cleanup-policy', 'partitions']

type Monitored = Pick<Runtime, 'settings' | 'log' | 'store' | 'topics' | 'keyring' | 'status' | 'clusters'>

const idOf = ({ check, subject }: Finding): string => `${check} ${subject}`

/** It goes by the key ids that a row names, and so opens no secret. */
function needsMissingKey(row: RegistryRow, { keyIds }: Keyring): boolean {
  const config = configIn(row)
  for (const key in config) {
    const id = keyIdOf(config[key]!)
    if (id !== undefined && !keyIds.includes(id)) return true
  }
  return !!row.missingKey
}

/**
 * Repeats those of the doctor's checks that a running process can afford, and keeps their faults as incidents for the
 * banner, the log and the metric. A round costs two questions to Kafka, and a look at the rows that have changed.
 */
export class IncidentMonitor implements Monitor {
  incidents: Finding[] = []
  private readonly missing = new Set<string>()
  /** A topic keeps its last findings while Kafka says nothing of it. */
  private readonly topicFindings = new Map<string, Finding[]>()
  private readonly listeners = new Set<() => void>()
  private readonly statusRows: () => StatusRows
  private readonly registries: { cluster: string; withoutKey: () => RegistryRows; withoutTeam: () => RegistryRows }[]

  constructor(
    private readonly runtime: Monitored,
    private readonly args: CommandArgs,
  ) {
    const { settings, keyring, status, clusters } = runtime
    this.statusRows = selectRecords(status, (row, key) =>
      row.kind === 'seen' ? !!row.value.contestedUntil : row.kind === 'claim' && !clusters.has(splitKey(key).cluster),
    )
    this.registries = [...clusters.values()].map(({ name, registry }) => ({
      cluster: name,
      withoutKey: selectRecords(registry, (row) => needsMissingKey(row, keyring)),
      withoutTeam: selectRecords(
        registry,
        (row) => row.kind === 'record' && row.record.team !== null && !Object.hasOwn(settings.teams, row.record.team),
      ),
    }))
  }

  async run(signal: AbortSignal): Promise<void> {
    // Findings from the tables in memory are published before Kafka is asked.
    this.update()
    await repeat(this.check, CHECK_EVERY_MS, signal)
  }

  readonly check = oneAtATime(async (): Promise<void> => {
    // An outage of Kafka has a report of its own.
    await this.checkTopics().catch((error: unknown) =>
      this.runtime.log.debug({ reason: String(error) }, 'The topics were not checked'),
    )
    this.update()
  })

  isMissing(topic: string): boolean {
    return this.missing.has(topic)
  }

  subscribe(listener: () => void): void {
    this.listeners.add(listener)
  }

  private async checkTopics(): Promise<void> {
    const { settings, store, topics, clusters } = this.runtime
    const specs = [...topicSpecs(settings), sessionsSpec(settings)]
    const outlines = await store.outlineTopics(specs.map(({ name }) => name))
    for (const spec of specs) {
      const { name } = spec
      const outline = outlines.get(name)
      if (outline === null) {
        this.missing.add(name)
        const finding = name === topics.sessions ? checkMissingSessions(name) : checkMissing(name, true, this.args)
        this.topicFindings.set(name, [finding])
      } else if (outline) {
        this.missing.delete(name)
        const cluster = [...clusters.keys()].find((each) => topics.registry(each) === name)
        const facts = { ...outline, spec, cluster, config: { 'cleanup.policy': outline.cleanupPolicy } }
        const findings = checkTopicSettings(facts, this.args).filter(({ check }) => TOPIC_CHECKS.includes(check))
        this.topicFindings.set(name, findings)
      }
    }
  }

  private currentFindings(): Finding[] {
    const { settings, topics, keyring } = this.runtime
    const status = this.statusRows()
    const findings = [
      ...[...this.topicFindings.values()].flat(),
      ...this.registries.flatMap(({ cluster, withoutKey }) =>
        checkRegistry(topics.registry(cluster), cluster, withoutKey(), keyring),
      ),
      ...checkUnknownClusters(status, settings),
      ...checkUnknownTeams(
        this.registries.map(({ cluster, withoutTeam }) => [cluster, withoutTeam()]),
        settings,
      ),
      ...checkContested(status, Date.now()),
    ]
    return ['danger', 'warning'].flatMap((level) => findings.filter((finding) => finding.level === level))
  }

  private update(): void {
    const { log } = this.runtime
    const [before, after] = [this.incidents, this.currentFindings()]
    if (isDeepStrictEqual(before, after)) return
    this.incidents = after
    const [were, are] = [new Set(before.map(idOf)), new Set(after.map(idOf))]
    for (const { level, ...fields } of after.filter((each) => !were.has(idOf(each))))
      log[level === 'danger' ? 'error' : 'warn'](fields, 'An incident has begun')
    for (const { check, subject } of before.filter((each) => !are.has(idOf(each))))
      log.info({ check, subject }, 'An incident is over')
    for (const listener of this.listeners) listener()
  }
}
