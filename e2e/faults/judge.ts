import { isDeepStrictEqual } from 'node:util'
import type { Json } from '@/e2e/support/http'
import { outcomeOf, type Write } from './clients'

/** Each function gives what is wrong, as lines to print. `events` are the clients' own, in the order of history. */

const ROUTINE = [200, 201, 204, 404, 409, 412, 503]

const show = (value: unknown) => JSON.stringify(value)
const eventsOf = ({ id }: Write, events: Json[]) => events.filter(({ comment }) => comment === id)

function tells({ name, before, after }: Json, write: Write) {
  if (name !== write.name || (before?.revision ?? null) !== write.base) return false
  if (write.verb === 'delete') return after === null
  if (write.revision && after?.revision !== write.revision) return false
  return write.verb === 'state' ? after?.state === write.state : isDeepStrictEqual(after?.config, write.config)
}

export const lostWrites = (writes: Write[], events: Json[]) =>
  writes
    .filter((write) => outcomeOf(write) === 'acknowledged' && !eventsOf(write, events).some((e) => tells(e, write)))
    .map(show)

export const storedRefusals = (writes: Write[], events: Json[]) =>
  writes.filter((write) => outcomeOf(write) === 'refused' && eventsOf(write, events).length > 0).map(show)

export const oddAnswers = (writes: Write[]) =>
  writes.filter(({ status }) => status !== undefined && !ROUTINE.includes(status)).map(show)

/** A name's events must form one chain, of writes that were sent, each stored once and on the revision that it named. */
export function forks(writes: Write[], events: Json[]) {
  const unused = new Map(writes.map((write) => [write.id, write]))
  const heads = new Map<string, string | undefined>()
  return events.flatMap((event) => {
    const [write, head] = [unused.get(event.comment), heads.get(event.name)]
    unused.delete(event.comment)
    heads.set(event.name, event.after?.revision)
    if (!write || !tells(event, write)) return [`not sent like this, or stored twice: ${show(event)}`]
    return event.before?.revision === head ? [] : [`does not follow ${head}: ${show(event)}`]
  })
}

export type Table = Record<string, Json>

export const differences = (label: string, actual: Table, expected: Table) =>
  [...new Set([...Object.keys(actual), ...Object.keys(expected)])]
    .filter((name) => !isDeepStrictEqual(actual[name], expected[name]))
    .map((name) => `${label} has ${name} as ${show(actual[name])}, not ${show(expected[name])}`)
