import { createReadStream } from 'node:fs'
import { systemReason } from '@/lib/base/system-reason'
import { MAX_FILE_BYTES, tooLarge } from '@/lib/domain/formats/limits'
import { unreadable } from '@/lib/domain/formats/notes'

/** A file's bytes, or for `-` those of standard input. Throws a `FormatError`. */
export async function readInput(file: string): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_FILE_BYTES) break
      chunks.push(chunk)
    }
  } catch (error) {
    throw unreadable({ message: `Cannot read it: ${systemReason(error)}.` })
  }
  if (size > MAX_FILE_BYTES) throw tooLarge()
  return Buffer.concat(chunks)
}
