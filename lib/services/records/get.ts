import { z } from 'zod'
import { invalid, Problem, refuseIf } from '@/lib/base/problem'
import { figure } from '@/lib/base/text'
import { MAX_RECORDS, type RecordsPage, type RecordsQuery } from '@/lib/contract/schemas/records'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, type App } from '@/lib/services/app'
import { getConnector } from '@/lib/services/connectors/get'
import type { RecordQuery } from '@/prisma-free-state/types'
import { contentRefusal, readAclAdvice } from './access'
import { auditLook } from './audit'
import { decodeCursor, encodeCursor, rangesBeyond, type Cursor, type Selection } from './cursor'
import { limitReads } from './limits'
import { readNotes } from './notes'
import { connectorTopics } from './topics'
import { recordViews } from './view'

const TOPICS_READ = 100
const TOPICS_LISTED = 1000

const NO_TOPICS = {
  sink: 'No topic of this sink is known. Its config names none in clear, or its pattern matches none on which Patchbay has the ACL Describe.',
  source: 'No topic of this source is known. Its config names none in clear, and Kafka Connect has reported none.',
}

function parseTime(time: string): number {
  if (/^\d{1,15}$/.test(time)) return Number(time)
  if (z.iso.datetime({ offset: true }).safeParse(time).success || z.iso.date().safeParse(time).success)
    return Date.parse(time)
  throw new Problem(
    'bad-request',
    'time: Give ISO 8601 with a zone, such as 2026-01-31T12:00:00Z, or epoch milliseconds.',
  )
}

function storeQuery(query: RecordsQuery, cursor: Cursor | undefined, topics: string[]): RecordQuery {
  const { partition, offset, time } = query
  const limit = Math.min(query.limit ?? 50, MAX_RECORDS)
  if (cursor)
    return { ranges: rangesBeyond(cursor, topics), take: cursor.towards === 'older' ? 'last' : 'first', limit }
  if (topics.length > 1 && (partition ?? offset) !== undefined)
    throw invalid([{ key: 'topic', message: 'The connector has several topics. Name the one that is meant.' }])
  const ranges = topics.map((topic) => ({ topic, partition, from: offset }))
  const since = time === undefined ? undefined : parseTime(time)
  return { ranges, since, take: (offset ?? since) === undefined ? 'last' : 'first', limit }
}

/** A page of the records of a connector's topics. */
export async function getRecords(
  app: App,
  caller: Caller,
  key: ConnectorKey,
  query: RecordsQuery,
): Promise<RecordsPage> {
  const connector = getConnector(app, caller, key)
  refuseIf('forbidden', contentRefusal(app, caller, connector))
  const cursor = query.cursor === undefined ? undefined : decodeCursor(query.cursor)
  const { topic, partition }: Selection = cursor ?? query

  return limitReads(app, caller, async () => {
    const { direction, store, topics } = await connectorTopics(app, connector)
    if (topic !== undefined && !topics.includes(topic))
      throw invalid([{ key: 'topic', message: `"${topic}" is not one of this connector's topics.` }])
    const listed = [...new Set([...topics.slice(0, TOPICS_LISTED), ...(topic === undefined ? [] : [topic])])]
    const problems = new Map(listed.map((each) => [each, contentRefusal(app, caller, connector, each)]))
    const wanted = topic === undefined ? listed : [topic]
    const allowed = wanted.filter((each) => !problems.get(each))
    if (allowed.length === 0 && wanted[0]) refuseIf('forbidden', problems.get(wanted[0]))

    const chosen = allowed.slice(0, TOPICS_READ)
    const asked = storeQuery(query, cursor, chosen)
    const page = await store().readRecords(asked)
    const { covered, denied, missing } = page
    if (denied[0] && denied.length === chosen.length) throw new Problem('conflict', readAclAdvice(denied[0]))
    for (const each of denied) problems.set(each, readAclAdvice(each))
    for (const each of missing) problems.set(each, `The topic ${each} does not exist.`)
    const read = chosen.filter((each) => !problems.get(each))
    if (partition !== undefined && read[0] && covered.length === 0)
      throw invalid([{ key: 'partition', message: `${read[0]} has no partition ${partition}.` }])
    await auditLook(app, caller, connector, read)

    const unread = wanted.flatMap((each) => problems.get(each) ?? [])
    const readable = covered.filter((span) => !denied.includes(span.topic))
    const newestFirst = asked.take === 'last' ? page.records : page.records.toReversed()
    return {
      items: await recordViews(clusterOf(app, key.cluster), newestFirst),
      topics: listed.map((each) => ({
        topic: each,
        partitions: page.partitionCounts.get(each) ?? null,
        problem: problems.get(each) ?? null,
      })),
      older: readable.some(({ from, start }) => from > start)
        ? encodeCursor('older', { topic, partition }, covered)
        : null,
      newer: encodeCursor('newer', { topic, partition }, covered),
      caughtUp: readable.every(({ to, end }) => to >= end),
      notes: [
        ...(topics.length === 0 ? [NO_TOPICS[direction]] : []),
        ...(unread.length > 3 ? [`${figure(unread.length)} topics were not read. ${unread[0]}`] : unread),
        ...(allowed.length > chosen.length
          ? [`Only the first ${TOPICS_READ} topics were read. Choose one to see it.`]
          : []),
        ...readNotes(page, asked.ranges),
      ],
    }
  })
}
