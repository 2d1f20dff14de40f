import { z } from 'zod'
import { mapInTurns, shareTurn } from '@/lib/base/time'
import { members, parseStrictJson } from '@/lib/domain/connector/json-config'
import { printJson, type Offset } from '@/lib/domain/offsets/offsets'

const object = z.record(z.string(), z.unknown()).nullable()
export const offsetsAnswerSchema = z.object({ offsets: z.array(z.object({ partition: object, offset: object })) })

/** `text` has passed `offsetsAnswerSchema`. */
export async function readOffsets(text: string): Promise<Offset[]> {
  await shareTurn()
  const entries = members(parseStrictJson(text)).get('offsets')?.children ?? []
  const offsets = await mapInTurns(entries, (entry) => {
    const [partition, offset] = ['partition', 'offset'].map((key) => printJson(members(entry).get(key)!, text))
    return { partition: partition!, offset: offset! }
  })
  return offsets.filter(({ offset }) => offset !== 'null')
}

export const writeOffsets = (offsets: Offset[]): string =>
  `{"offsets":[${offsets.map(({ partition, offset }) => `{"partition":${partition},"offset":${offset}}`)}]}`
