import { writeFile } from 'node:fs/promises'
import { systemReason } from '@/lib/base/system-reason'
import { counted, escapeUnsafe, figure } from '@/lib/base/text'
import { requestOf } from '@/lib/contract/client'
import { deadLetterRoutes } from '@/lib/contract/routes/dead-letters'
import type { DeadLetter, DeadLetterFilter, DeadLetterPage } from '@/lib/contract/schemas/dead-letters'
import { note, print, printJson, write } from '@/lib/entry/cli/terminal'
import { Failure, writing } from './failure'
import { table } from './layout'
import { keyOf, openCluster, type ClusterClient, type RemoteOptions } from './session'

const PAGE = 200
const DOWNLOAD_MS = 30 * 60_000

interface DeadLetterOptions extends RemoteOptions, DeadLetterFilter {
  limit: number
  download?: string
  /** True stands for all. */
  mark?: string[] | true
  unmark?: string[] | true
}

async function fetchList(session: ClusterClient, name: string, options: DeadLetterOptions): Promise<DeadLetterPage> {
  const { status, cause, limit } = options
  const fetchPage = (left: number, cursor?: string): Promise<DeadLetterPage> =>
    session.client.call(deadLetterRoutes.listDeadLetters, {
      params: keyOf(session, name),
      query: { status, cause, cursor, limit: Math.min(PAGE, left) },
    })
  const list = await fetchPage(limit)
  while (list.next !== null && list.items.length < limit) {
    const { items, next } = await fetchPage(limit - list.items.length, list.next)
    Object.assign(list, { items: [...list.items, ...items], next })
  }
  return list
}

const placeOf = ({ topic, partition, offset }: DeadLetter): string | null => topic && `${topic}/${partition}@${offset}`

function show(list: DeadLetterPage): void {
  const { total, upperBound, partial, causes, items, passed } = list
  if (total === null) throw new Failure('unavailable', list.problem!)
  const bound = upperBound ? 'Up to ' : partial ? 'At least ' : ''
  const [head, ...lines] = table([
    ['CAUSE', 'COUNT', 'FAILED AT', 'MESSAGE'],
    ...causes.map(({ id, count, stage, failedAt, message }) => [
      id,
      figure(count),
      failedAt.join(' or ') || stage,
      message,
    ]),
  ])
  const rows = items.map((item) => [
    item.id,
    placeOf(item),
    item.cause,
    item.dealtWith ? 'dealt with' : item.progress,
    item.key,
    item.value,
  ])
  print([
    `${bound}${counted(total, 'dead letter')} in ${list.deadLetterTopic}.`,
    ...(causes.length > 0 ? ['', head!, ...lines.flatMap((line, at) => [line, `    Hint: ${causes[at]!.hint}`])] : []),
    ...(rows.length > 0 ? ['', ...table([['ID', 'RECORD', 'CAUSE', 'STATE', 'KEY', 'VALUE'], ...rows])] : []),
  ])
  const remarks = [
    list.moreCauses > 0 && `Left out: ${counted(list.moreCauses, 'rarer cause')}.`,
    list.next !== null && 'There are more. --limit shows them.',
    passed > 0 && `The sink has since moved past ${figure(passed)} of them.`,
    list.problem,
    ...items.map(({ withheld }) => withheld),
  ]
  note([...new Set(remarks)].filter((remark) => typeof remark === 'string'))
}

/** Resolves to false if the content of a record was withheld. */
async function download(session: ClusterClient, name: string, options: DeadLetterOptions): Promise<boolean> {
  const { status, cause, download: file } = options
  const request = requestOf(deadLetterRoutes.downloadDeadLetters, {
    params: keyOf(session, name),
    query: { status, cause },
  })
  const { bytes } = await session.client.send(request, { timeoutMs: DOWNLOAD_MS })
  if (file === '-') {
    write(escapeUnsafe(Buffer.from(bytes).toString()))
  } else {
    // An earlier download may be the only copy of its records, so no file is replaced.
    await writeFile(file!, bytes, { flag: 'wx', mode: 0o600 }).catch((error: unknown) => {
      throw new Failure('unwritable', `Cannot write ${file}: ${systemReason(error)}.`)
    })
    note(`Wrote ${file}.`)
  }
  const whole = !Buffer.from(bytes).includes('"withheld":')
  if (!whole) note('warning: Some lines have no content. Their field "withheld" says why.')
  return whole
}

export async function deadLetters(name: string, options: DeadLetterOptions): Promise<void> {
  const { cause, comment, json } = options
  const chosen = options.mark ?? options.unmark
  if (Array.isArray(chosen) && cause !== undefined) throw new Failure('usage', 'Give either ids or --cause.')
  const session = await openCluster(options)
  if (chosen === undefined) {
    if (options.download !== undefined) return void (await download(session, name, options))
    return (json ? printJson : show)(await fetchList(session, name, options))
  }

  // The list comes before the download, so that nothing is marked that the file lacks.
  const list = chosen === true ? await fetchList(session, name, { ...options, limit: 1 }) : undefined
  if (list?.through === null) throw new Failure('unavailable', list.problem!)
  if (
    options.download !== undefined &&
    !(await download(session, name, { ...options, status: options.mark ? 'open' : 'dealt-with' }))
  )
    throw new Failure('incomplete', 'No mark was changed, because the download is not whole.')
  const dealtWith = options.mark !== undefined
  const body = { ...(chosen === true ? { through: list!.through!, cause } : { ids: chosen }), dealtWith, comment }
  const result = await writing(
    session.client.call(deadLetterRoutes.markDeadLetters, { params: keyOf(session, name), body }),
  )
  const words = `${dealtWith ? 'Marked' : 'No longer marked'} as dealt with: ${counted(result.changed, 'dead letter')}.`
  if (options.download === '-') note(words)
  else if (json) printJson(result)
  else print(words)
}
