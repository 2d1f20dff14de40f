import { setImmediate as nextTurn } from 'node:timers/promises'
import { Problem } from '@/lib/base/problem'
import { marksLine } from '@/lib/contract/event-words'
import type { AuditEvent, AuditFilters } from '@/lib/contract/schemas/history'
import type { App } from '@/lib/services/app'
import { toCsv, type Cell } from '@/lib/services/csv'
import { selectEvents, showEvent } from './list-events'

const CHUNK = 100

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

const HEADER = toCsv(Object.keys(COLUMNS), [])
const cells = (event: AuditEvent): Cell[] => Object.values(COLUMNS).map((cell) => cell(event))

const FORMATS = {
  csv: {
    head: HEADER,
    rows: (events: AuditEvent[]) => toCsv(Object.keys(COLUMNS), events.map(cells)).slice(HEADER.length),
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

/** Every event that passes the filters, written as it is read, so that a long trail neither fills memory nor blocks. */
export async function exportEvents(
  app: App,
  filters: AuditFilters,
  format: keyof typeof FORMATS,
): Promise<ReadableStream<Uint8Array>> {
  if (!(await app.history.catchUp()))
    throw new Problem('unavailable', 'History has not been read to its end, so an export could lack events.')
  const { entries } = selectEvents(app, filters)
  const { head, rows, between, tail } = FORMATS[format]
  let done = 0
  return new ReadableStream({
    start: (controller) => controller.enqueue(Buffer.from(head)),
    async pull(controller) {
      await nextTurn()
      const events = entries.slice(done, done + CHUNK).map((entry) => showEvent(app, entry))
      const last = done + CHUNK >= entries.length
      controller.enqueue(Buffer.from((done > 0 ? between : '') + rows(events) + (last ? tail : '')))
      done += CHUNK
      if (last) controller.close()
    },
  })
}
