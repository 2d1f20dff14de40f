import { isStoreError } from '@/prisma-free-state/errors'
import type { Reader } from '@/prisma-free-state/types'

/** Longer than a broker takes to abort a dead writer's transaction. */
const PATIENCE_MS = 30_000

/** Reads to the ends, however long the topics are. It gives up once `progress` stands still. */
export async function catchUp(readers: Reader[], progress: () => number): Promise<void> {
  for (;;) {
    const before = progress()
    try {
      return void (await Promise.all(readers.map((reader) => reader.readToEnd({ timeoutMs: PATIENCE_MS }))))
    } catch (error) {
      if (!isStoreError(error, 'unavailable') || progress() === before) throw error
    }
  }
}
