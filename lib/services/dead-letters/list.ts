import type { Letter } from '@/lib/adapters/dead-letters/tally'
import { groupBy } from '@/lib/base/group-by'
import { Problem } from '@/lib/base/problem'
import type { DeadLetterFilter, DeadLetterPage, DeadLetterQuery } from '@/lib/contract/schemas/dead-letters'
import { refusalsFor } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, type App } from '@/lib/services/app'
import { contentRefusal, readAclAdvice, recordsOff } from '@/lib/services/records/access'
import { byId, idOf, throughOf } from './positions'
import { readTally, requireSink } from './sink'
import { suggestTopic } from './topic-name'
import { viewLetters } from './view'

const MAX_CAUSES = 20

export const hasStatus = (dealtWith: boolean, { status }: DeadLetterFilter): boolean =>
  status === 'all' || dealtWith === (status === 'dealt-with')

export async function listDeadLetters(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  query: DeadLetterQuery,
): Promise<DeadLetterPage> {
  const sink = requireSink(app, connectorKey)
  const cluster = clusterOf(app, sink.cluster)
  const topic = deadLetterTopicOf(sink.config)
  const tally = await readTally(app, sink)
  const empty: DeadLetterPage = {
    deadLetterTopic: topic || null,
    suggestedTopic: (!topic && suggestTopic(app, sink)) || null,
    total: null,
    upperBound: false,
    partial: false,
    dealtWith: null,
    passed: 0,
    problem: null,
    withheld: contentRefusal(app, caller, sink, topic || undefined),
    markRefusal: refusalsFor(caller, cluster.rights, sink.team).operate,
    resendRefusal: refusalsFor(caller, cluster.rights, sink.team).edit,
    causes: [],
    moreCauses: 0,
    items: [],
    next: null,
    through: null,
  }
  if (tally instanceof Problem) return { ...empty, problem: tally.message }

  const { index, unread, upperBound } = tally
  const unreadCount = (hasStatus(false, query) ? unread.open : 0) + (hasStatus(true, query) ? unread.dealtWith : 0)
  const known = { ...empty, upperBound, through: throughOf(tally) }
  if (!index.readable)
    return {
      ...known,
      total: unreadCount,
      dealtWith: unread.dealtWith,
      problem: recordsOff(cluster) ?? readAclAdvice(topic),
    }

  const newest = tally.letters.toReversed()
  const isListed = ({ dealtWith }: Letter): boolean => hasStatus(dealtWith, query)
  const listed = newest.filter(isListed)
  const causes = [...groupBy(listed, ({ latest }) => latest.cause).values()].sort((a, b) => b.length - a.length)
  const shownCauses = causes.slice(0, MAX_CAUSES)
  const rest = after(newest, query.cursor).filter(
    (letter) => isListed(letter) && (query.cause === undefined || letter.latest.cause === query.cause),
  )
  const items = rest.slice(0, query.limit)
  const views = await viewLetters(app, caller, sink, index, [...items, ...shownCauses.map(([first]) => first!)])
  return {
    ...known,
    total: listed.length,
    partial: unreadCount > 0,
    dealtWith: newest.filter(({ dealtWith }) => dealtWith).length,
    passed: listed.filter(({ progress }) => progress === 'passed').length,
    causes: shownCauses.map((letters) => {
      const { cause, stage, failedAt, kind, message, hint } = views.get(letters[0]!)!
      return { id: cause, count: letters.length, stage, failedAt, kind, message, hint }
    }),
    moreCauses: causes.length - shownCauses.length,
    items: items.map((letter) => views.get(letter)!),
    next: rest.length > items.length ? idOf(items.at(-1)!) : null,
  }
}

/** If the cursor's dead letter has gone, so have the older ones. */
function after(newest: Letter[], cursor: string | undefined): Letter[] {
  if (cursor === undefined) return newest
  if (!/^\d+-\d+$/.test(cursor)) throw new Problem('bad-request', "cursor: Give the last page's `next`.")
  const last = byId(newest).get(cursor)
  return last ? newest.slice(newest.indexOf(last) + 1) : []
}
