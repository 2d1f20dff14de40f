import { MAX_FILE_BYTES, tooLarge } from './limits'
import { unreadable } from './notes'

/** The bytes of a file that was chosen in the browser. Throws a `FormatError`. */
export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) throw tooLarge()
  const buffer = await file.arrayBuffer().catch(() => {
    throw unreadable({ message: 'The file has changed or gone, or is a folder. Choose it again.' })
  })
  return new Uint8Array(buffer)
}
