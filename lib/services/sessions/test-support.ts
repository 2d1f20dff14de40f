import type { Logger } from 'pino'
import { Keyring } from '@/lib/adapters/records/keyring'
import { sessionCodec, type SessionRow } from '@/lib/adapters/records/sessions'
import type { Settings } from '@/lib/adapters/settings/schema'
import { Problem } from '@/lib/base/problem'
import { Rechecker } from '@/lib/services/jobs/recheck-sessions'
import type { LogRecord, Message, Table, Write, Writer } from '@/prisma-free-state/types'
import { Sessions } from './sessions'
import { SessionTable } from './table'

/** For unit tests: stands in for Kafka, with a log that any number of replicas share. */
export class MemoryTopic {
  readonly messages: Message[] = []
  readonly logged: string[] = []
  down = false

  /** It reads the log only when it is asked to, as a replica that lags does. */
  replica(settings: Settings): { table: SessionTable; sessions: Sessions; rechecker: Rechecker } {
    const codec = sessionCodec('sessions', new Keyring(settings.keys), settings.auth.oidc.issuer)
    const rows = new Map<string, SessionRow>()
    let position = 0
    const read = (): void => {
      if (this.down) throw new Problem('unavailable', 'Kafka is away.')
      for (; position < this.messages.length; position++) {
        const { topic, key, value } = this.messages[position]!
        if (topic !== 'sessions') continue
        const row = codec.decode({ key, value: value && Buffer.from(value) } as LogRecord & { key: string })
        if (row) rows.set(key, row)
        else rows.delete(key)
      }
    }
    const write = async ({ check, messages }: Write): Promise<void> => {
      await new Promise(setImmediate)
      read()
      check()
      this.messages.push(...messages)
      read()
    }
    const reader = Object.assign(rows, { readToEnd: async () => read() }) as unknown as Table<SessionRow>
    const table = new SessionTable(reader, { write } as Writer, codec)
    const note = (...line: unknown[]): void => void this.logged.push(JSON.stringify(line))
    const log = { info: note, warn: note } as unknown as Logger
    return { table, sessions: new Sessions(table, settings, log), rechecker: new Rechecker(table, settings, log) }
  }
}
