import { invalid } from '@/lib/base/problem'
import { mapInTurns } from '@/lib/base/time'
import { parseStrictJson } from '@/lib/domain/connector/json-config'
import {
  canonical,
  fieldsOf,
  printJson,
  sinkOffset,
  type Offset,
  type OffsetEdit,
  type OffsetKind,
} from '@/lib/domain/offsets/offsets'
import { scrubJson } from '@/lib/domain/secrets/scrub-offsets'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { byPartition } from './view'

interface CurrentOffsets {
  kind: OffsetKind
  /** The connector's offsets, by the id of their partition. */
  byId: Map<string, Offset>
  secrets: string[]
}

const refuse = (key: string, message: string): Error => invalid([{ key, message }])

function objectText(key: string, text: string): string {
  try {
    const node = parseStrictJson(text)
    if (node.type === 'object') return printJson(node, text)
  } catch (error) {
    throw refuse(key, `This is not JSON: ${(error as Error).message}.`)
  }
  throw refuse(key, 'Give a JSON object.')
}

/** A field that comes back as it was shown keeps its real value. */
function unhide(key: string, text: string, stored: string | null, secrets: string[]): string {
  const [real, shown] = [fieldsOf(stored), fieldsOf(stored && scrubJson(stored, secrets))]
  const fields = [...fieldsOf(text)].map(([name, value]) => {
    const kept = value === shown.get(name)
    if (!kept && value.includes(HIDDEN)) throw refuse(key, `Leave "${name}" as it is shown, or write it out in full.`)
    return `${JSON.stringify(name)}:${kept ? real.get(name) : value}`
  })
  return `{${fields}}`
}

/** Turns a caller's edits into what Connect is sent. */
export async function resolveEdits(edits: OffsetEdit[], { kind, byId, secrets }: CurrentOffsets): Promise<Offset[]> {
  const standing = await byPartition([...byId.values()])
  const named = new Set<string>()
  return mapInTurns(edits.entries(), ([index, edit]) => {
    const at = `changes.${index}`
    const given = 'id' in edit ? byId.get(edit.id)?.partition : objectText(`${at}.partition`, edit.partition)
    if (given === undefined) throw refuse(`${at}.id`, 'The connector has no such partition.')
    if (given.includes(HIDDEN)) throw refuse(`${at}.partition`, 'Name a partition with hidden parts by its id.')
    const identity = canonical(given)
    if (named.has(identity)) throw refuse(at, 'This partition is named twice.')
    named.add(identity)

    const [stored, key] = [standing.get(identity), `${at}.offset`]
    const offset =
      edit.offset === null ? null : unhide(key, objectText(key, edit.offset), stored?.offset ?? null, secrets)
    const entry = { partition: stored?.partition ?? given, offset }
    if (kind === 'sink' && !sinkOffset(entry))
      throw refuse(at, 'A sink takes {"kafka_topic", "kafka_partition"} and {"kafka_offset"}, a whole number from 0.')
    return entry
  })
}

/** What leads from `current` to exactly `wanted`: a partition that `wanted` lacks is reset. */
export async function replaceAll(current: Offset[], wanted: Offset[]): Promise<Offset[]> {
  const kept = await byPartition(wanted)
  const extra = [...(await byPartition(current))].filter(([identity]) => !kept.has(identity))
  return [...wanted, ...extra.map(([, { partition }]) => ({ partition, offset: null }))]
}

export async function withoutUnchanged(current: Offset[], changes: Offset[]): Promise<Offset[]> {
  const standing = await byPartition(current)
  const isChanged = await mapInTurns(
    changes,
    ({ partition, offset }) => canonical(standing.get(canonical(partition))?.offset ?? null) !== canonical(offset),
  )
  return changes.filter((_, at) => isChanged[at])
}
