import { tryJson } from '@/lib/base/json'
import { counted } from '@/lib/base/text'
import type { Offset } from '@/lib/domain/offsets/offsets'
import { isWorking, listing, type Check, type CheckResult } from './facts'

/** An older answer may be from before a snapshot began. */
const FRESH_MS = 60_000

const isSet = (flag: unknown): boolean => Boolean(flag) && String(flag).toLowerCase() !== 'false'

/** The offset of a snapshot's last record is still marked as a snapshot's, and stays so until a row changes. */
function isInSnapshot({ offset }: Offset): boolean {
  const fields = (tryJson(offset ?? '') ?? {}) as Record<string, unknown>
  if (isSet(fields.incremental_snapshot_collections)) return true
  const ended = isSet(fields.last_snapshot_record) || isSet(fields.snapshot_completed)
  return (isSet(fields.snapshot) || isSet(fields.initsync)) && !ended
}

/** An incremental snapshot goes on after a restart, and the offsets still show one for a while after it has ended. */
export const isInInitialSnapshot = (entry: Offset): boolean =>
  isInSnapshot(entry) && !/"incremental(_snapshot_collections)?"/i.test(entry.offset ?? '')

/** Debezium says nothing of a listed table that does not exist. */
export const missingTables: Check = (facts, { foundTables = [], runningSince }, standing) => {
  const { now, expected, allowance, graces, topics, offsets, written } = facts
  if (!allowance || expected.tables.length === 0) return { warning: false, memory: { foundTables: undefined } }

  // A topic that a sink's subscription has created holds nothing, and does not count.
  const present = new Set([...(topics?.names ?? []), ...(written?.filled ?? [])].map((name) => name.toLowerCase()))
  const earlier = new Set(foundTables)
  const found = expected.tables
    .filter(({ table, topics }) => earlier.has(table) || topics.some((topic) => present.has(topic)))
    .map(({ table }) => table)
  const settled = new Set([...found, ...allowance.emptyTables].map((table) => table.toLowerCase()))
  const missing = expected.tables.map(({ table }) => table).filter((table) => !settled.has(table.toLowerCase()))
  const result = (warning: CheckResult['warning'], questions?: CheckResult['questions']): CheckResult => ({
    warning,
    questions,
    memory: { foundTables: found.length > 0 ? found : undefined },
  })

  if (missing.length === 0 || isWorking(facts) === false) return result(false)
  if (!topics?.names || !written || runningSince === undefined) return result(undefined)
  if (!standing) {
    const due = runningSince + graces.missingTablesSeconds * 1000
    if (now < due) return result(false)
    if (!offsets || offsets.at < Math.max(due, now - FRESH_MS)) return result(false, { offsets: true })
    if (offsets.entries.length === 0 || offsets.entries.some(isInSnapshot)) return result(false, { offsets: true })
    if (topics.at < offsets.at) return result(false, { topics: true })
  }
  const message =
    `The snapshot has ended, and ${counted(missing.length, 'listed table')} ${missing.length === 1 ? 'has' : 'have'} no topic. ` +
    'Check the spelling, since Debezium ignores a name that does not exist. A table that was added to the list later needs a backfill: use "Add a table". If a table is only empty, accept that.'
  return result({ message, ...listing(missing) })
}
