import { isUtf8 } from 'node:buffer'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { iso } from '@/lib/base/time'
import type { RecordView } from '@/lib/contract/schemas/records'
import type { Payload } from '@/lib/domain/payloads/payload'
import type { TopicRecord } from '@/prisma-free-state/types'

/** Once a page holds this many characters, each further key, value or header is cut short. */
const PAGE_CHARACTERS = 3_000_000
const SHORT_CHARACTERS = 500
/** Later times have no four-digit year. */
const LAST_TIME = Date.UTC(9999, 11, 31)

/** Text if it is UTF-8, and else hex. What was cut may end within a character. */
function undecoded(bytes: Buffer, cut = false): Payload {
  const whole = (cut ? [0, 1, 2, 3] : [0])
    .map((less) => bytes.subarray(0, bytes.length - less))
    .find((each) => isUtf8(each))
  return whole ? { text: whole.toString(), format: 'text' } : { text: bytes.toString('hex'), format: 'bytes' }
}

/** Decodes a page of records into text of a bounded length. */
export function recordViews({ decoder }: ClusterRuntime, records: TopicRecord[]): Promise<RecordView[]> {
  let room = PAGE_CHARACTERS

  async function viewOf(record: TopicRecord): Promise<RecordView> {
    const { topic, partition, offset, timestamp, keySize, valueSize } = record
    const cut = new Set<RecordView['cut'][number]>(record.headersCut ? ['headers'] : [])
    const byName = Object.fromEntries(record.headers.map(({ name, value }) => [name, value]))

    function fitted(part: RecordView['cut'][number], payload: Payload): Payload {
      const allowed = Math.max(room, SHORT_CHARACTERS)
      room -= payload.text.length
      if (payload.text.length <= allowed) return payload
      cut.add(part)
      // A slice would keep the whole text in memory. Hex needs an even length.
      return { ...payload, text: Buffer.from(payload.text.slice(0, allowed - (allowed % 2))).toString() }
    }
    async function decoded(part: 'key' | 'value', size: number): Promise<Payload | undefined> {
      const bytes = record[part]
      if (!bytes) return undefined
      if (bytes.length === size) return fitted(part, await decoder.decode(bytes, byName, part))
      cut.add(part)
      return fitted(part, { ...undecoded(bytes, true), problem: 'It is too large to be decoded. This is its start.' })
    }

    const [key, value] = await Promise.all([decoded('key', keySize), decoded('value', valueSize)])
    const headers = record.headers.map(({ name, value: bytes }) => {
      const payload = bytes && fitted('headers', undecoded(bytes, record.headersCut && bytes.length > SHORT_CHARACTERS))
      return { name, value: payload?.text ?? null, format: payload?.format ?? null }
    })
    return {
      topic,
      partition,
      offset,
      timestamp: timestamp >= 0 && timestamp <= LAST_TIME ? iso(timestamp) : null,
      key: key?.text ?? null,
      value: value?.text ?? null,
      format: value?.format ?? null,
      keyFormat: key?.format ?? null,
      headers,
      keySize,
      valueSize,
      cut: [...cut],
      problem: value?.problem ?? null,
      keyProblem: key?.problem ?? null,
    }
  }
  return Promise.all(records.map(viewOf))
}
