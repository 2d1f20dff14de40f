declare module 'kafkajs/src/network/requestQueue/index.js' {
  export default class RequestQueue {
    pending: unknown[]
    scheduleCheckPendingRequests(): void
  }
}

declare module 'kafkajs/src/network/socketFactory.js' {
  import type { ISocketFactory } from 'kafkajs'
  export default function defaultSocketFactory(): ISocketFactory
}

declare module 'kafkajs/src/protocol/encoder.js' {
  export default class Encoder {
    writeBoolean(value: boolean): this
    writeBuffer(value: Buffer): this
    writeInt8(value: number): this
    writeInt16(value: number): this
    writeInt32(value: number): this
    writeString(value: string | null): this
    writeUVarInt(value: number): this
    writeUVarIntString(value: string): this
  }
}

declare module 'kafkajs/src/protocol/error.js' {
  const errors: { createErrorFromCode(code: number): Error }
  export default errors
}

declare module 'kafkajs/src/protocol/recordBatch/crc32C/index.js' {
  export default function crc32C(bytes: Buffer): number
}

declare module 'kafkajs/src/protocol/requests/fetch/v11/request.js' {
  export default function fetchRequest(options: {
    replicaId: number
    isolationLevel: number
    maxWaitTime: number
    minBytes: number
    maxBytes: number
    topics: { topic: string; partitions: { partition: number; fetchOffset: number; maxBytes: number }[] }[]
  }): object
}

declare module 'kafkajs/src/protocol/requests/*/index.js' {
  const api: {
    protocol(of: { version: number }): (options: object) => { request: { encode(): Promise<object> }; response: object }
  }
  export default api
}
