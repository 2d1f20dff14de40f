import { existsSync } from 'node:fs'
import { openStores } from '@/lib/adapters/kafka/stores'
import { loadSettings } from '@/lib/adapters/settings/load'
import type { Settings } from '@/lib/adapters/settings/schema'
import { some } from '@/lib/base/text'
import { createLog } from '@/lib/entry/server/log'
import { backUp } from '@/lib/tools/backup/back-up'
import { requireApartFrom, requirePlainFile } from '@/lib/tools/backup/paths'
import { HOW_TO_GO_ON, restore as restoreFile } from '@/lib/tools/backup/restore'
import type { WorkerAction } from '@/lib/tools/backup/worker-actions'
import type { Store } from '@/prisma-free-state'
import { requireConsent } from './remote/ask'
import { table } from './remote/layout'
import { print } from './terminal'

export interface BackupOptions {
  config: string
  yes?: boolean
}

async function withStore<Result>(settings: Settings, work: (store: Store) => Promise<Result>): Promise<Result> {
  const stores = openStores(settings, createLog('warn', 'stderr'))
  return work(stores.store).finally(() => stores.close())
}

function onInterrupt(message: string): void {
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      console.error(`patchbay: ${message}`)
      process.exit(1)
    })
  }
}

export async function backup(file: string, options: BackupOptions): Promise<void> {
  const settings = loadSettings(options.config)
  requirePlainFile(file)
  requireApartFrom(options.config, file)
  const replace = existsSync(file)
  if (replace) await requireConsent(`${file} exists. Replace it?`, options.yes)
  onInterrupt('The backup was interrupted.')
  const { registry, status, control, history, missingKeys, unknownClusters } = await withStore(settings, (store) =>
    backUp(store, settings, file, replace),
  )
  console.log(`Wrote ${file}. Records: registry ${registry}, claims ${status}, control ${control}, history ${history}.`)
  console.log("It holds no key. Keep the settings' keys too, apart from it.")
  if (missingKeys.length > 0) {
    console.error(
      `Warning: The settings lack the key with the id ${some(missingKeys)}, which sealed some of these records. ` +
        "A restore needs that key as well as the settings' own.",
    )
  }
  const { found, lost } = unknownClusters
  if (found.length > 0)
    console.error(`Warning: The settings have no cluster ${some(found)}. Its registry is in the backup all the same.`)
  if (lost.length > 0) {
    console.error(
      `patchbay: The backup lacks the registry of ${some(lost)}, where Patchbay manages connectors. ` +
        'Put the cluster back into the settings, with its topic, and back up again.',
    )
    process.exitCode = 1
  }
}

export async function restore(file: string, options: BackupOptions): Promise<void> {
  const settings = loadSettings(options.config)
  async function confirm(warnings: string[], effects: WorkerAction[], resuming: boolean): Promise<void> {
    if (effects.length > 0)
      print([
        'A worker will do this in Kafka Connect:',
        ...table(effects.map(({ connector, action }) => [`  ${connector}`, action])),
      ])
    for (const warning of warnings) console.error(`Warning: ${warning}`)
    if (warnings.length + effects.length > 0) await requireConsent('Restore it?', options.yes)
    if (resuming) console.log('Going on with an unfinished restore of this file.')
    onInterrupt(`The restore was interrupted. ${HOW_TO_GO_ON}`)
  }
  const { head, stages, events, deletions, held, orphans } = await withStore(settings, (store) =>
    restoreFile(store, settings, file, { confirm, log: createLog('error', 'stderr') }),
  )
  const count = (role: string): number => stages.flat().filter(({ topic }) => topic === role).length
  console.log(
    `Restored the backup of ${new Date(head.at).toISOString()}. Records: registry ${count('registry')}, ` +
      `claims ${count('status')}, control ${count('control')}, history ${events}.`,
  )
  if (deletions.length > 0) console.log(`Deletions that a worker is still to carry out: ${some(deletions)}.`)
  if (held.length > 0) console.log(`Outside writes that were waiting for an admin: ${some(held)}.`)
  if (orphans.length > 0) console.log(`Orphans, which wait for an admin: ${some(orphans)}.`)
}
