import { counted, duration } from '@/lib/base/text'
import { DAY_MS, HOUR_MS } from '@/lib/base/time'
import { policiesIn } from '@/lib/tools/topic/plan'
import type { TopicSpec } from '@/prisma-free-state'
import { findingsFor, type Finding, type CommandArgs, type FindingBuilders } from './finding'

const COPY = 'Copy it into a new registry: the command says what to change in the settings.'

export interface TopicFacts {
  spec: TopicSpec
  /** The Connect cluster whose registry it is, if it is one. */
  cluster?: string
  /** The values in force. A setting that the broker does not report is not checked. */
  config: Partial<Record<string, string>>
  partitions: { replicas: number; inSync: number }[]
  brokers: number
}

interface Case extends TopicFacts {
  on(check: string): FindingBuilders
  args: CommandArgs
  /** The command that changes these settings, and no other. */
  alter(settings: string): string
  compact: string
}

function policy({ spec, cluster, partitions, config, on, alter, compact }: Case): Finding[] {
  const value = config['cleanup.policy']
  if (value === undefined) return []
  const { ok, danger } = on('cleanup-policy')
  const policies = policiesIn(value)
  const summary = `cleanup.policy is ${value || 'empty'}.`
  if (spec.holds === 'events') {
    if (!policies.includes('compact')) return [ok(summary)]
    const risk = "Compaction keeps only each connector's last event, so the audit trail and the revisions are lost."
    return [danger(summary, { risk, cure: 'Make it delete.', command: alter('cleanup.policy=delete') })]
  }
  if (value.trim() === 'compact') return [ok(summary)]
  const loss = policies.includes('delete') ? 'Kafka deletes records that are still current once they are old, and ' : ''
  const cure = cluster && partitions.length > 1 ? COPY : 'Make it compact alone, with infinite retention.'
  return [danger(summary, { risk: `${loss}Patchbay refuses to start.`, cure, command: compact })]
}

function retention({ spec, config, on, alter, compact }: Case): Finding[] {
  if (config['retention.ms'] === undefined) return []
  const { ok, warning } = on('retention')
  const ms = Number(config['retention.ms'])
  const bytes = Number(config['retention.bytes'] ?? -1)
  const limits = [ms >= 0 && duration(ms), bytes >= 0 && counted(bytes, 'byte')].filter(Boolean)
  const summary = `Retention is ${limits.join(' or ') || 'infinite'}.`
  if (limits.length === 0) return [ok(summary)]
  if (spec.holds === 'state') {
    const risk = 'Whenever cleanup.policy includes delete, current records past that limit are lost.'
    const command = bytes < 0 ? compact : alter('retention.ms=-1,retention.bytes=-1')
    return [warning(summary, { risk, cure: 'Make retention infinite.', command })]
  }
  if (bytes < 0 && ms >= spec.retentionMs) return [ok(summary)]
  return [
    warning(summary, {
      risk: `Events and revisions can go before the ${duration(spec.retentionMs)} of kafka.historyDays, which applies only when the topic is created.`,
      cure: 'Give the topic that retention, or lower kafka.historyDays.',
      command: alter(`retention.ms=${spec.retentionMs},retention.bytes=-1`),
    }),
  ]
}

function partitionCount({ spec, cluster, partitions, on, compact }: Case): Finding {
  const { ok, warning, danger } = on('partitions')
  const summary = `It has ${counted(partitions.length, 'partition')}.`
  if (partitions.length === 1) return ok(summary)
  const remake = 'Kafka cannot remove partitions: restore a backup under a new kafka.topicPrefix.'
  if (spec.holds === 'events')
    return warning(summary, { risk: 'Events have no certain order across partitions.', cure: remake })
  const risk = 'The writes to a key have no certain order, and Patchbay refuses to start.'
  if (!cluster) return danger(summary, { risk, cure: remake })
  return danger(summary, {
    risk,
    cure: `Kafka cannot remove partitions. ${COPY}`,
    command: `${compact} --into ${cluster}`,
  })
}

const riskOf = (copies: number): string =>
  copies === 1 ? 'One lost disk loses a topic.' : 'With one broker down, a write has one copy or fails.'

/** Too few brokers are reported once for the cluster, and not for each topic. */
export function checkBrokers(brokers: number, args: CommandArgs): Finding[] {
  if (brokers >= 3) return []
  return [
    findingsFor('replication', 'Kafka').warning(`No topic can have more than ${counted(brokers, 'replica')}.`, {
      risk: riskOf(brokers),
      cure: 'For production, use three brokers and three replicas. Until then, keep backups.',
      command: `patchbay backup patchbay.backup --config ${args.file}`,
    }),
  ]
}

function replication({ spec, partitions, brokers, on, args }: Case): Finding {
  const { ok, warning, danger } = on('replication')
  const copies = Math.min(...partitions.map(({ replicas }) => replicas))
  const summary = `It has ${counted(copies, 'replica')}, on a cluster of ${counted(brokers, 'broker')}.`
  if (copies >= Math.min(3, brokers)) return ok(summary)
  return (copies === 1 ? danger : warning)(summary, {
    risk: riskOf(copies),
    cure: `Write a plan.json that gives ${spec.name} ${Math.min(3, brokers)} replicas, and run it.`,
    command: `kafka-reassign-partitions.sh --bootstrap-server ${args.broker} --reassignment-json-file plan.json --execute`,
  })
}

function inSync({ spec, config, partitions, on, alter, args }: Case): Finding[] {
  if (config['min.insync.replicas'] === undefined) return []
  const { ok, warning, danger } = on('min-in-sync')
  const least = Number(config['min.insync.replicas'])
  const copies = Math.min(...partitions.map(({ replicas }) => replicas))
  const current = Math.min(...partitions.map(({ inSync }) => inSync))
  const summary = `min.insync.replicas is ${least}, with ${current} of ${counted(copies, 'replica')} in sync.`
  const right = copies >= 3 ? 2 : 1
  const set = { cure: `Make it ${right}.`, command: alter(`min.insync.replicas=${right}`) }
  const restoreBrokers = {
    cure: 'Bring back the brokers whose replicas have fallen behind.',
    command: `kafka-topics.sh --bootstrap-server ${args.broker} --describe --topic ${spec.name}`,
  }
  if (least > copies) {
    const risk = 'That can never be met. By its version, Kafka refuses every write, or accepts it with fewer copies.'
    return [danger(summary, { risk, ...set })]
  }
  if (current < least) return [danger(summary, { risk: 'Kafka refuses every write.', ...restoreBrokers })]
  if (current < copies)
    return [warning(summary, { risk: 'Another failure can stop writes, or lose some.', ...restoreBrokers })]
  if (least < right)
    return [warning(summary, { risk: 'A write can be acknowledged with one copy, and lost with that broker.', ...set })]
  if (least === copies && copies > 1)
    return [warning(summary, { risk: 'Writes stop whenever one broker restarts.', ...set })]
  return [ok(summary)]
}

function election({ config, partitions, on, alter }: Case): Finding[] {
  if (config['unclean.leader.election.enable'] !== 'true' || partitions.every(({ replicas }) => replicas < 2)) return []
  return [
    on('leader-election').warning('unclean.leader.election.enable is true.', {
      risk: 'A replica that is behind can become the leader, which loses acknowledged writes.',
      cure: 'Make it false.',
      command: alter('unclean.leader.election.enable=false'),
    }),
  ]
}

function tombstones({ spec, config, on, compact }: Case): Finding[] {
  if (spec.holds === 'events' || config['delete.retention.ms'] === undefined) return []
  const { ok, warning } = on('tombstones')
  const ms = Number(config['delete.retention.ms'])
  const summary = `Tombstones are kept for ${duration(ms)}.`
  if (ms >= HOUR_MS) return [ok(summary)]
  return [
    warning(summary, {
      risk: 'A reader that is away for longer can miss a deletion. One made straight in the topic then leaves its connector running.',
      cure: 'Raise delete.retention.ms to a day.',
      command: `${compact} --delete-retention-ms ${DAY_MS}`,
    }),
  ]
}

export function checkTopicSettings(facts: TopicFacts, args: CommandArgs): Finding[] {
  const { name } = facts.spec
  const topic: Case = {
    ...facts,
    args,
    on: (check) => findingsFor(check, `Topic ${name}`),
    alter: (settings) =>
      `kafka-configs.sh --bootstrap-server ${args.broker} --alter --topic ${name} --add-config ${settings}`,
    compact: `patchbay topic compact ${name} --config ${args.file}`,
  }
  return [policy, retention, partitionCount, replication, inSync, election, tombstones].flatMap((check) => check(topic))
}
