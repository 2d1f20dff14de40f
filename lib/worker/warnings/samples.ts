import { describeCount } from '@/lib/domain/dead-letters/describe-count'
import type { WarningFacts } from '@/lib/domain/warnings/facts'
import type { LeaderContext } from '@/lib/worker/context'
import type { Profile } from './profile'

type Samples = Pick<WarningFacts, 'deadLetters' | 'written' | 'consumed'>

/** What this process has sampled of a connector's offsets, as the warnings need it. */
export function samplesOf({ runtime, cluster }: LeaderContext, name: string, profile: Profile): Samples {
  const traffic = runtime.traffic.of(cluster.name, name)
  if (profile.expected.direction === 'source') {
    const filled = traffic?.topics.filter(({ partitions }) => partitions.some(({ end }) => end)) ?? []
    const ends = filled.flatMap(({ partitions }) => partitions.map(({ end }) => end ?? 0))
    const position = traffic?.quietSince === null ? null : ends.reduce((sum, end) => sum + end, 0)
    return {
      deadLetters: { count: 0, summary: '' },
      written: traffic && { at: traffic.at, position, filled: filled.map(({ topic }) => topic) },
    }
  }

  const [lag, letters] = [runtime.lag.of(cluster.name, name), runtime.deadLetters.count(cluster.name, name)]
  const starts = new Map(
    traffic?.topics.flatMap(({ topic, partitions }) =>
      partitions.map(({ partition, start }) => [`${topic}/${partition}`, start]),
    ),
  )
  const counted = letters ? { count: letters.count, summary: describeCount(letters) } : undefined
  return {
    deadLetters: profile.hasDeadLetterTopic ? counted : { count: 0, summary: '' },
    consumed: lag && {
      at: lag.at,
      partitions: lag.partitions.map((each) => ({
        ...each,
        start: starts.get(`${each.topic}/${each.partition}`) ?? null,
      })),
    },
  }
}
