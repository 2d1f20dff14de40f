import type { ConnectionOptions } from 'node:tls'

export interface StoreLog {
  debug(fields: object, message: string): void
  info(fields: object, message: string): void
  warn(fields: object, message: string): void
}

export type Sasl =
  | { mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512'; username: string; password: string }
  /** `token` is called whenever a connection signs in. The message of its error is logged. */
  | { mechanism: 'oauthbearer'; token(): Promise<string>; extensions?: Record<string, string> }

export interface StoreOptions {
  brokers: string[]
  /** Turns TLS on. It is called for each new connection. */
  tls?: () => ConnectionOptions
  sasl?: Sasl
  clientId: string
  log: StoreLog
  /** A reader that Kafka has not answered for this long may have missed a tombstone, and rebuilds. Default: 60 s. */
  rebuildAfterMs?: number
  /** The store sets this for its readers. See `TableFactory.onBlocked`. */
  blocked?(topic: string): void
}
