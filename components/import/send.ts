import { callApi, type ApiResult } from '@/components/ui/call-api'
import { splitBySize } from '@/lib/base/split-by-size'
import { refuseUnfilled } from '@/lib/contract/refuse-unfilled'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import type { Batch } from '@/lib/contract/schemas/batch'
import type { ConnectorPage } from '@/lib/contract/schemas/connector-list'
import type { RunState } from '@/lib/domain/connector/config'
import type { ImportRow } from './rows'

export interface ImportTarget {
  cluster: string
  /** For new connectors. One that exists keeps its team. */
  team: string | null
}

/** Few enough to show progress, and to answer before a proxy gives up. */
const PREVIEWED_AT_ONCE = 200
/** With each connector's other fields, these stay within a batch's 500,000 values. */
const KEYS_AT_ONCE = 400_000

function dataOf<T>(result: ApiResult<T>): T {
  if (!result.ok) throw new Error(result.problem.detail)
  return result.data
}

async function existingStates(cluster: string): Promise<Map<string, RunState | undefined>> {
  const states = new Map<string, RunState | undefined>()
  let cursor: string | undefined
  do {
    const query = { limit: 1000, cursor }
    const page: ConnectorPage = dataOf(await callApi(connectorRoutes.listConnectors, { params: { cluster }, query }))
    for (const { name, state } of page.items) states.set(name, state)
    cursor = page.next ?? undefined
  } while (cursor)
  return states
}

async function send(
  cluster: string,
  rows: ImportRow[],
  body: Batch,
): Promise<{ rows: ImportRow[]; usage: Batch['usage'] }> {
  const { items, usage } = dataOf(await callApi(connectorRoutes.saveConnectors, { params: { cluster }, body }))
  return { rows: rows.map((row, index) => ({ ...row, item: items[index] })), usage }
}

const entryOf = ({ name, read: { config, state } }: ImportRow): Batch['connectors'][number] => ({ name, config, state })

export async function* previewRows({ cluster, team }: ImportTarget, rows: ImportRow[]): AsyncGenerator<ImportRow[]> {
  if (rows.length === 0) return
  const existing = await existingStates(cluster)
  let usage: Batch['usage']
  for (let start = 0; start < rows.length; start += PREVIEWED_AT_ONCE) {
    const some = rows.slice(start, start + PREVIEWED_AT_ONCE)
    const connectors = some.map((row) => ({ ...entryOf(row), team: existing.has(row.name) ? undefined : team }))
    const answer = await send(cluster, some, { connectors, dryRun: true, usage })
    usage = answer.usage
    yield answer.rows.map(({ item, ...row }) => ({
      ...row,
      item: item && refuseUnfilled(row.read.config, item),
      stateBefore: item?.revision ? existing.get(row.name) : undefined,
    }))
  }
}

/** Each is saved only if it is still at the revision that its preview was made from. */
export async function saveRows(
  { cluster, team }: ImportTarget,
  rows: ImportRow[],
  comment: string,
): Promise<ImportRow[]> {
  const saved: ImportRow[][] = []
  const sizeOf = ({ read }: ImportRow): number => Object.keys(read.config).length
  for (const part of splitBySize(rows, { sizeOf, maxSize: KEYS_AT_ONCE })) {
    const connectors = part.map((row) => {
      const revision = row.item?.revision ?? null
      return { ...entryOf(row), revision, team: revision === null ? team : undefined }
    })
    try {
      saved.push((await send(cluster, part, { connectors, comment: comment.trim() || undefined })).rows)
    } catch (error) {
      if (saved.length === 0) throw error
      const { message } = error as Error
      saved.push(part.map(({ item, ...row }) => ({ ...row, item: item && { ...item, outcome: 'unknown', message } })))
    }
  }
  return saved.flat()
}
