import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { parseJson } from '@/lib/adapters/records/json-record'
import { systemReason } from '@/lib/base/system-reason'
import { BACKUP_FORMAT, BackupError, backupRecordSchema, footSchema, headSchema, markSchema } from './format'
import type { BackupRecord, Head } from './format'

const NEWLINE = 0x0a
const MAX_LINE_BYTES = 128 * 1024 * 1024

export interface Summary {
  head: Head
  sha256: string
}

const damaged = (file: string, why: string): BackupError =>
  new BackupError('damaged', `${file} is damaged, or is no Patchbay backup: ${why}.`)

/** Each line with its newline. */
async function* linesOf(file: string): AsyncGenerator<Buffer> {
  let parts: Buffer[] = []
  let held = 0
  try {
    for await (const chunk of pipeline(createReadStream(file), createGunzip(), () => {}) as AsyncIterable<Buffer>) {
      let start = 0
      for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
        yield Buffer.concat([...parts, chunk.subarray(start, end + 1)])
        parts = []
        held = 0
      }
      parts.push(chunk.subarray(start))
      if ((held += chunk.length - start) > MAX_LINE_BYTES) throw new Error('a line is longer than any record')
    }
  } catch (error) {
    const { message, syscall } = error as NodeJS.ErrnoException
    throw syscall ? new BackupError('file', `Cannot read ${file}: ${systemReason(error)}.`) : damaged(file, message)
  }
  if (held > 0) throw damaged(file, 'its last line is cut off')
}

function readHead(file: string, json: unknown): Head {
  const { format = BACKUP_FORMAT } = markSchema.safeParse(json).data ?? {}
  if (format > BACKUP_FORMAT)
    throw new BackupError('newer', `${file} has format ${format}, which needs a newer Patchbay.`)
  const head = headSchema.safeParse(json).data
  if (!head) throw damaged(file, 'it does not begin as a backup does')
  return head
}

/** Streams the entries to `visit`. They can be trusted only once this has resolved. */
export async function readBackup(file: string, visit: (entry: BackupRecord) => void | Promise<void>): Promise<Summary> {
  const hash = createHash('sha256')
  let head: Head | undefined
  let sha256: string | undefined
  let records = 0
  for await (const line of linesOf(file)) {
    if (sha256) throw damaged(file, 'it goes on after its checksum')
    const json = parseJson(line)
    const entry = head && backupRecordSchema.safeParse(json).data
    if (!head) head = readHead(file, json)
    else if (entry) {
      if (entry.topic === 'registry' && !head.clusters.some(({ name }) => name === entry.cluster))
        throw damaged(file, `line ${records + 2} belongs to none of its clusters`)
      records++
      await visit(entry)
    } else {
      const foot = footSchema.safeParse(json).data
      if (!foot) throw damaged(file, `line ${records + 2} is no record`)
      sha256 = hash.copy().digest('hex')
      if (foot.sha256 !== sha256 || foot.records !== records) throw damaged(file, 'its checksum does not match')
    }
    hash.update(line)
  }
  if (!head || !sha256) throw damaged(file, 'it ends before its checksum')
  return { head, sha256 }
}
