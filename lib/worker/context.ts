import type { Logger } from 'pino'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import type { Message } from '@/prisma-free-state/types'
import type { Survey } from './observe/connect-cache'

/** What a cluster's leader works with, for one term. */
export interface Office {
  runtime: Runtime
  cluster: ClusterRuntime
  log: Logger
  survey: Survey
  /** Aborts when the term ends. */
  signal: AbortSignal
  /** Throws unless this process still leads. It comes right before every write. */
  assertLeading(): void
  /** Hears of each repair. It returns at once. */
  repaired(name: string): void
  /** Produces, if this process still leads. */
  send(messages: Message[]): Promise<void>
}
