/** A committed record. Its buffers may be slices of a large fetch: copy what you keep. */
export interface LogRecord {
  partition: number
  offset: number
  timestamp: number
  key: string | null
  /** Null is a tombstone. An empty buffer is not. */
  value: Buffer | null
  headers: Record<string, Buffer | null>
}

export interface Message {
  topic: string
  key: string
  value: string | Buffer | null
  headers?: Record<string, string | Buffer>
  /** In epoch milliseconds. Default: the time of sending. */
  timestamp?: number
}
