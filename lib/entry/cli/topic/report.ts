import { counted, figure, some } from '@/lib/base/text'
import { table } from '@/lib/entry/cli/remote/layout'
import type { CopyPlan } from '@/lib/tools/topic/copy'
import { describeBlock } from '@/lib/tools/topic/guards'
import { describeScatter, POLICY, type CompactionPlan } from '@/lib/tools/topic/plan'
import type { TopicInspection } from '@/prisma-free-state/types'

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB']
const ACTIONS = { set: '', keep: 'already so', skip: 'skipped: not supported' }

function size(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(bytes || 1) / 10))
  return `${(bytes / 1024 ** power).toFixed(power && 1)} ${UNITS[power]}`
}

const indented = (rows: (string | null)[][]): string[] => table(rows).map((line) => `  ${line}`)

export function censusLines({ description, kept, ...census }: TopicInspection): string[] {
  const { topic, partitions, configs } = description
  const settings = [POLICY, 'retention.ms'].map((name) => `${name}=${configs[name]?.value ?? 'unknown'}`)
  return [
    `${topic}: ${counted(partitions.length, 'partition')}, ${settings.join(', ')}`,
    ...indented([
      ['Records', `${figure(census.records)} (${size(census.bytes)})`],
      [
        'Keys',
        `${figure(census.keys)} (${figure(census.liveKeys)} with a value${census.scattered.keys > 0 ? ' in some partition' : ''})`,
      ],
      ['Superseded records', figure(census.superseded)],
      ['Tombstones', figure(census.tombstones)],
      ['Records with no key', figure(census.keyless)],
      ['Keys in several partitions', figure(census.scattered.keys)],
      [
        'Compaction would keep',
        `${counted(kept.values, 'value')} (${size(kept.bytes)}), and ${counted(kept.tombstones, 'tombstone')} for a while`,
      ],
    ]),
  ]
}

export function remarksOn(inspection: TopicInspection): string[] {
  const { blocked, keyless, scattered } = inspection
  return [
    ...(blocked.length > 0 ? [`${describeBlock(inspection)} The counts stop there.`] : []),
    ...(keyless > 0 ? ['Compaction deletes records without a key.'] : []),
    ...(scattered.keys > 0 ? [describeScatter(inspection)] : []),
  ]
}

export function compactionLines({ inspection, steps, others }: CompactionPlan): string[] {
  const { superseded, kept, keyless } = inspection
  const staying = Object.entries(others).filter(([name]) => !steps.some((step) => step.name === name))
  const removed = [
    superseded && counted(superseded, 'superseded record'),
    keyless && `${counted(keyless, 'record')} without a key`,
    kept.tombstones && `${counted(kept.tombstones, 'tombstone')} after a while`,
  ].filter(Boolean)
  return [
    ...censusLines(inspection),
    '',
    'Plan',
    ...indented([
      ['Setting', 'Before', 'After', ''],
      ...steps.map(({ name, before, inherited, after, action }) => [
        name,
        before !== null && inherited ? `${before} (broker's)` : before,
        action === 'skip' ? before : after,
        ACTIONS[action],
      ]),
      ...staying.map(([name, value]) => [name, value, value, 'kept']),
    ]),
    `Compaction would remove: ${removed.join(', ') || 'nothing so far'}.`,
  ]
}

export function copyLines({ inspection, source, cluster, target, write, present, deleted }: CopyPlan): string[] {
  const groups = { 'To copy': write, 'Copied before': present, 'Deleted, so not copied': deleted }
  return [
    ...censusLines(inspection),
    '',
    `Plan: copy each key's latest value to ${target}, the registry of ${cluster}. ${source} stays as it is.`,
    ...indented(Object.entries(groups).map(([label, names]) => [label, figure(names.length), some(names)])),
  ]
}
