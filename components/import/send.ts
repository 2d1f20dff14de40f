import { z } from 'zod'
import { callApi, type ApiResult } from '@/components/ui/call-api'
import { batchResultSchema, type Batch } from '@/lib/connector/batch'
import { clusterApiPath, withQuery } from '@/lib/connector/paths'
import type { Row } from './rows'

export interface Target {
  cluster: string
  /** For new connectors. One that exists keeps its team. */
  team: string | null
}

/** Few enough to show progress, and to answer before a proxy gives up. */
const PREVIEWED_AT_ONCE = 200

const namesSchema = z.object({ items: z.array(z.object({ name: z.string() })), next: z.string().nullable() })

function dataOf<T>(result: ApiResult<T>): T {
  if (!result.ok) throw new Error(result.problem.detail)
  return result.data
}

async function existingNames(cluster: string): Promise<Set<string>> {
  const names = new Set<string>()
  let cursor: string | null = null
  do {
    const path = withQuery(`${clusterApiPath(cluster)}/connectors`, 'limit=1000', { cursor })
    const page: z.infer<typeof namesSchema> = dataOf(await callApi(path, { schema: namesSchema }))
    for (const { name } of page.items) names.add(name)
    cursor = page.next
  } while (cursor)
  return names
}

async function send(cluster: string, rows: Row[], body: Batch): Promise<{ rows: Row[]; usage: Batch['usage'] }> {
  const path = `${clusterApiPath(cluster)}/batch`
  const { items, usage } = dataOf(await callApi(path, { method: 'POST', body, schema: batchResultSchema }))
  return { rows: rows.map((row, index) => ({ ...row, item: items[index] })), usage }
}

const entryOf = ({ name, read: { config, state } }: Row): Batch['connectors'][number] => ({ name, config, state })

export async function* previewRows({ cluster, team }: Target, rows: Row[]): AsyncGenerator<Row[]> {
  if (rows.length === 0) return
  const existing = await existingNames(cluster)
  let usage: Batch['usage']
  for (let start = 0; start < rows.length; start += PREVIEWED_AT_ONCE) {
    const some = rows.slice(start, start + PREVIEWED_AT_ONCE)
    const connectors = some.map((row) => ({ ...entryOf(row), team: existing.has(row.name) ? undefined : team }))
    const answer = await send(cluster, some, { connectors, dryRun: true, usage })
    usage = answer.usage
    yield answer.rows
  }
}

/** Each is saved only if it is still at the revision that its preview was made from. */
export async function saveRows({ cluster, team }: Target, rows: Row[], comment: string): Promise<Row[]> {
  const connectors = rows.map((row) => {
    const revision = row.item?.revision ?? null
    return { ...entryOf(row), revision, team: revision === null ? team : undefined }
  })
  return (await send(cluster, rows, { connectors, comment: comment.trim() || undefined })).rows
}
