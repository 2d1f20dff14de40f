import type { Logger } from 'pino'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import type { ClusterPolicy } from '@/lib/domain/policy/rule'
import type { Message } from '@/prisma-free-state/types'
import type { ConnectCache } from './observe/connect-cache'

/** What the parts of one `ClusterController` share. They write to Kafka only through `send`. */
export interface LeaderContext {
  runtime: Runtime
  cluster: ClusterRuntime
  log: Logger
  cache: ConnectCache
  policy(): ClusterPolicy
  /** Aborts when the controller stops. */
  signal: AbortSignal
  /** Throws unless this process still leads. Call it right before each request to Connect or a webhook. */
  assertLeading(): void
  /** Tells the notifier of a repair, without waiting for it. */
  repaired(name: string): void
  /** Produces the messages. Nothing is sent, or sent again, once the lead is lost. */
  send(messages: Message[]): Promise<void>
}

/** Runs `work` again and again until the controller stops, whatever it throws. */
export type Repeat = (everyMs: number, work: () => Promise<void>) => Promise<void>
