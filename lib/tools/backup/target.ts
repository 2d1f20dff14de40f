import { createHash } from 'node:crypto'
import { SIGNED_PREFIX } from '@/lib/adapters/records/sign-registries'
import { splitKey } from '@/lib/adapters/records/status'
import type { LogRecord, Reader, TableFactory, TopicAdmin } from '@/prisma-free-state/types'
import { catchUp } from './catch-up'
import type { BackupRecord } from './format'

/** In the control topic from a restore's first write to its last. The value names the file by its checksum. */
export const MARK_KEY = 'restoring'

interface Contents {
  /** By key or, in history, by content. */
  offsets: Map<string, number>
  reader: Reader
}

function identityOf(role: BackupRecord['topic'], { key, timestamp, value }: LogRecord): string {
  if (role !== 'history') return key ?? ''
  const hash = createHash('sha256').update(JSON.stringify([key, timestamp]))
  return hash.update(value ?? '').digest('base64')
}

/** What the topics of a restore already hold. A tombstone counts: in a registry it is an order. */
export class RestoreTopics {
  /** The value of the mark, if a restore is under way. */
  mark: Buffer | undefined
  private readonly contents = new Map<string, Contents>()
  private reads = 0

  constructor(
    private readonly store: TableFactory & TopicAdmin,
    private readonly roles: ReadonlyMap<string, BackupRecord['topic']>,
  ) {}

  /** Reads those of the topics that exist to their ends. */
  async refresh(): Promise<void> {
    if (this.contents.size < this.roles.size) {
      for (const topic of await this.store.listTopics())
        if (this.roles.has(topic) && !this.contents.has(topic)) this.follow(topic)
    }
    const readers = [...this.contents.values()].map(({ reader }) => reader)
    await catchUp(readers, () => this.reads)
  }

  occupied(): string[] {
    return [...this.contents].flatMap(([topic, { offsets }]) => (offsets.size > 0 ? [topic] : []))
  }

  holds(topic: string, record: LogRecord): boolean {
    return this.offsetOf(topic, identityOf(this.roles.get(topic)!, record)) !== undefined
  }

  offsetOf(topic: string, key: string): number | undefined {
    return this.contents.get(topic)?.offsets.get(key)
  }

  async stop(): Promise<void> {
    await Promise.all([...this.contents.values()].map(({ reader }) => reader.stop()))
  }

  private follow(topic: string): void {
    const role = this.roles.get(topic)!
    const offsets = new Map<string, number>()
    const reader = this.store.follow(topic, {
      reset: () => offsets.clear(),
      record: (record) => {
        // A Patchbay that runs on empty topics writes its heartbeat, what it sees, and that it signs its headers.
        if (role === 'status' && splitKey(record.key ?? '').kind !== 'claim') return
        if (role === 'control' && record.key?.startsWith(SIGNED_PREFIX)) return
        this.reads++
        offsets.set(identityOf(role, record), record.offset)
        if (role === 'control' && record.key === MARK_KEY)
          this.mark = record.value ? Buffer.from(record.value) : undefined
      },
    })
    this.contents.set(topic, { offsets, reader })
  }
}
