import { z } from 'zod'
import { members, parseStrictJson } from '@/lib/domain/connector/json-config'
import { printJson, type Offset } from '@/lib/domain/offsets/offsets'

const object = z.record(z.string(), z.unknown()).nullable()
export const offsetsAnswerSchema = z.object({ offsets: z.array(z.object({ partition: object, offset: object })) })

/** `text` has passed `offsetsAnswerSchema`. */
export function readOffsets(text: string): Offset[] {
  const entries = members(parseStrictJson(text)).get('offsets')?.children ?? []
  return entries.flatMap((entry) => {
    const [partition, offset] = ['partition', 'offset'].map((key) => printJson(members(entry).get(key)!, text))
    return offset === 'null' ? [] : [{ partition: partition!, offset: offset! }]
  })
}

export const writeOffsets = (offsets: Offset[]): string =>
  `{"offsets":[${offsets.map(({ partition, offset }) => `{"partition":${partition},"offset":${offset}}`)}]}`
