import type { IndexedEvent } from './event-log'
import { Problem } from '@/lib/base/problem'
import { streamOf } from '@/lib/base/stream'
import { marksLine } from '@/lib/contract/event-words'
import type { AuditEvent, AuditFilters } from '@/lib/contract/schemas/history'
import type { App } from '@/lib/services/app'
import { csvHeader, csvRows, type Cell } from '@/lib/services/csv'
import { inPages } from './history'
import { showEvents } from './list-events'
import { EventSelection } from './select-events'

const CHUNK = 250

const COLUMNS: Record<string, (event: AuditEvent) => Cell> = {
  time: ({ at }) => at,
  cluster: ({ cluster }) => cluster,
  connector: ({ name }) => name,
  team: ({ team }) => team,
  action: ({ action }) => action,
  actor: ({ actor }) => actor,
  approver: ({ approver }) => approver,
  unverified: ({ unverified }) => (unverified ? 'yes' : 'no'),
  comment: ({ comment }) => comment,
  'changed keys': ({ changes }) => changes.map(({ key }) => key).join(' '),
  revision: ({ revision }) => revision,
  request: ({ request }) => request,
  id: ({ id }) => id,
  'approver comment': ({ approverComment }) => approverComment,
  'secret marks': ({ marks }) => (marks ? marksLine(marks) : null),
}

const cells = (event: AuditEvent): Cell[] => Object.values(COLUMNS).map((cell) => cell(event))

const FORMATS = {
  csv: {
    head: csvHeader(Object.keys(COLUMNS)),
    rows: (events: AuditEvent[]) => csvRows(events.map(cells)),
    between: '',
    tail: '',
  },
  json: {
    head: '[\n',
    rows: (events: AuditEvent[]) => events.map((event) => JSON.stringify(event)).join(',\n'),
    between: ',\n',
    tail: '\n]\n',
  },
}

async function* selectAll({ history }: App, filters: AuditFilters): AsyncGenerator<IndexedEvent[]> {
  for await (const log of history.wholeIndex()) yield* new EventSelection(filters).of(log)
}

/** Every event that passes the filters, written as it is read, so that a long trail neither fills memory nor blocks. */
export async function exportEvents(
  app: App,
  filters: AuditFilters,
  format: keyof typeof FORMATS,
): Promise<ReadableStream<Uint8Array>> {
  if (!(await app.history.catchUp()))
    throw new Problem('unavailable', 'History has not been read to its end, so an export could lack events.')
  const { head, rows, between, tail } = FORMATS[format]
  async function* pieces(): AsyncGenerator<string> {
    yield head
    let separator = ''
    for await (const entries of selectAll(app, filters))
      for (const page of inPages(entries, CHUNK)) {
        const events = await showEvents(app, page)
        if (events.length === 0) continue
        yield separator + rows(events)
        separator = between
      }
    yield tail
  }
  return streamOf(pieces())
}
