import type { Logger } from 'pino'
import { Keyring } from '@/lib/adapters/records/keyring'
import { sessionCodec } from '@/lib/adapters/records/sessions'
import type { Settings } from '@/lib/adapters/settings/schema'
import { Rechecker } from '@/lib/services/jobs/recheck-sessions'
import { MemoryStore } from '@/prisma-free-state/testing/memory-store'
import { Sessions } from './sessions'
import { SessionTable } from './table'

/** For unit tests: the sessions topic in memory. A replica reads it only when it is asked to, as one that lags does. */
export class MemoryTopic extends MemoryStore {
  readonly logged: string[] = []
  override lagging = true

  replica(settings: Settings): { table: SessionTable; sessions: Sessions; rechecker: Rechecker } {
    const codec = sessionCodec('sessions', new Keyring(settings.keys), settings.auth.oidc.issuer)
    const rows = this.table('sessions', codec.decode)
    const table = new SessionTable(rows, this.writer({ transactionalId: 'writer', guards: [rows] }), codec)
    const note = (...line: unknown[]): void => void this.logged.push(JSON.stringify(line))
    const log = { info: note, warn: note } as unknown as Logger
    return { table, sessions: new Sessions(table, settings, log), rechecker: new Rechecker(table, settings, log) }
  }
}
