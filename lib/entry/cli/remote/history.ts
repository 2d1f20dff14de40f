import { marksLine } from '@/lib/contract/event-words'
import { historyRoutes } from '@/lib/contract/routes/history'
import { shortRevision, type AuditEvent } from '@/lib/contract/schemas/history'
import { note, print, printJson, progress } from '@/lib/entry/cli/terminal'
import { changeLines, shortTime, table } from './layout'
import { openCluster, type RemoteOptions, type ClusterClient } from './session'

const PAGE = 500

/** Newest first. */
export async function fetchEvents(
  { client, cluster }: ClusterClient,
  name: string | undefined,
  limit = Infinity,
): Promise<{ items: AuditEvent[]; complete: boolean }> {
  const items: AuditEvent[] = []
  let complete = true
  let cursor: string | undefined
  do {
    const query = { cluster, name, cursor, limit: Math.min(PAGE, limit - items.length) }
    const page = await client.call(historyRoutes.listEvents, { query })
    items.push(...page.items)
    complete &&= page.complete
    cursor = page.next !== null && items.length < limit ? page.next : undefined
    if (cursor) progress(`Read ${items.length} of ${Math.min(page.total, limit)} events.`)
  } while (cursor)
  return { items, complete }
}

function who({ actor, approver, unverified }: AuditEvent): string | null {
  const author = actor ?? (unverified ? 'an outside write' : null)
  return approver ? `${author}, approved by ${approver}` : author
}

function remarks({ comment, approver, approverComment, marks }: AuditEvent): string {
  return [comment, approverComment && `(${approver}: ${approverComment})`, marks && marksLine(marks)]
    .filter(Boolean)
    .join(' ')
}

export async function history(
  name: string | undefined,
  options: RemoteOptions & { limit?: number; diff?: boolean },
): Promise<void> {
  const { items, complete } = await fetchEvents(await openCluster(options), name, options.limit)
  if (!complete) note('warning: The server has not read history to its end, so events may be missing.')
  if (options.json) return printJson({ items, complete })
  if (items.length === 0) return note(`History holds no event${name === undefined ? '' : ` of "${name}"`}.`)
  const rows = items.map((event) => [
    shortTime(event.at),
    event.name || null,
    event.revision && shortRevision(event.revision),
    event.action,
    who(event),
    remarks(event),
  ])
  const [head, ...lines] = table([['WHEN', 'NAME', 'REVISION', 'ACTION', 'WHO', 'COMMENT'], ...rows])
  const changesAt = (at: number): string[] => (options.diff ? changeLines(items[at]!.changes) : [])
  print([head!, ...lines.flatMap((line, at) => [line, ...changesAt(at).map((change) => `    ${change}`)])])
}
