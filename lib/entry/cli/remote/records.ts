import { escapeUnsafe, figure } from '@/lib/base/text'
import { pause } from '@/lib/base/time'
import { recordRoutes } from '@/lib/contract/routes/records'
import type { RecordsPage, RecordsQuery, RecordView } from '@/lib/contract/schemas/records'
import { connectPayload } from '@/lib/domain/payloads/connect-json'
import { note, print, printJson, write } from '@/lib/entry/cli/terminal'
import { isFailure } from './failure'
import { keyOf, openCluster, type RemoteOptions } from './session'

const POLL_MS = 1000

type RecordsOptions = RemoteOptions & RecordsQuery & { follow?: boolean }

function recordLines(record: RecordView): string[] {
  const { topic, partition, offset, timestamp, key, value, headers, cut, problem, keyProblem } = record
  const field = (part: 'key' | 'value', text: string | null, format: string | null, size: number): string => {
    const about = cut.includes(part) ? `${format}, the start of ${figure(size)} bytes` : format
    if (text === null) return `  ${part}: null`
    return `  ${part} (${about}): ${(format === 'json-with-schema' && connectPayload(text)) || text}`
  }
  return [
    `${topic}  partition ${partition}  offset ${offset}  ${timestamp ?? 'no timestamp'}`,
    ...(key === null ? [] : [field('key', key, record.keyFormat, record.keySize)]),
    ...headers.map(
      (header) => `  header ${header.name}${header.format === 'bytes' ? ' (bytes)' : ''}: ${header.value}`,
    ),
    field('value', value, record.format, record.valueSize),
    ...[cut.includes('headers') && 'Its headers were cut.', keyProblem, problem].flatMap((text) =>
      text ? `  note: ${text}` : [],
    ),
  ]
}

/** Oldest first, as a log is read. While following, JSON is one record a line. */
function printRecords({ items }: RecordsPage, json: boolean | undefined): void {
  for (const record of items.toReversed()) {
    if (json) write(`${escapeUnsafe(JSON.stringify(record))}\n`)
    else print(recordLines(record))
  }
}

export async function records(name: string, options: RecordsOptions): Promise<void> {
  const { topic, partition, offset, time, cursor, limit, json, follow } = options
  const session = await openCluster(options)
  const params = keyOf(session, name)
  const stop = new AbortController()
  const read = (query: Partial<RecordsQuery>): Promise<RecordsPage> =>
    session.client.call(recordRoutes.getRecords, { params, query }, { signal: stop.signal })

  let said: string[] = []
  function say(notes: string[]): void {
    note(notes.filter((text) => !said.includes(text)).map((text) => `warning: ${text}`))
    said = notes
  }

  let page = await read({ topic, partition, offset, time, cursor, limit })
  say(page.notes)
  if (json && !follow) return printJson(page)
  printRecords(page, json)
  if (!follow) return page.items.length === 0 ? note('There is no record.') : undefined

  process.once('SIGINT', () => stop.abort())
  // A reader such as `head` has left.
  process.stdout.once('error', () => stop.abort())
  while (!stop.signal.aborted) {
    if (page.caughtUp) await pause(POLL_MS, stop.signal)
    // A pipe that is read slowly must not fill the memory.
    while (process.stdout.writableNeedDrain && !stop.signal.aborted) await pause(50, stop.signal)
    try {
      page = await read({ cursor: page.newer, limit: 500 })
      say(page.notes)
      printRecords(page, json)
    } catch (error) {
      if (stop.signal.aborted) return
      // The cursor holds the place, so an outage loses nothing.
      if (!(['unavailable', 'unreachable', 'no-answer'] as const).some((code) => isFailure(error, code))) throw error
      say([`${(error as Error).message} Trying again.`])
      await pause(POLL_MS, stop.signal)
    }
  }
}
