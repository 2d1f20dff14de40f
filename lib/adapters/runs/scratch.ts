import type { Settings } from '@/lib/adapters/settings/schema'
import { runPrefix } from '@/lib/domain/connector/names'
import { runNames, type RunNames } from '@/lib/domain/runs/run-config'
import type { NewTopic, TopicRecord } from '@/prisma-free-state/types'

export const namesOf = ({ kafka }: Settings, { cluster, id }: { cluster: string; id: string }): RunNames =>
  runNames(kafka.topicPrefix, cluster, id)

/** The run of this installation and cluster that a connector or a topic belongs to, if any. */
export function runIdOf({ kafka }: Settings, cluster: string, name: string): string | undefined {
  const start = `${runPrefix(kafka.topicPrefix)}${cluster}.`
  return name.startsWith(start) ? /^([0-9a-f]{20})(\.in|\.out)?$/.exec(name.slice(start.length))?.[1] : undefined
}

/** Copies keep their records' timestamps, by which retention would remove old ones in the middle of a run. */
export const SCRATCH_TOPIC: NewTopic = {
  partitions: 1,
  configs: { 'cleanup.policy': 'delete', 'retention.ms': '-1', 'message.timestamp.type': 'CreateTime' },
}

export const headerText = ({ headers }: TopicRecord, wanted: string): string | undefined =>
  headers.findLast(({ name }) => name === wanted)?.value?.toString()
