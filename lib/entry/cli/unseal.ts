import { mkdir, readdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { Keyring } from '@/lib/adapters/records/keyring'
import { keysFromEnvironment, loadKeys } from '@/lib/adapters/settings/load'
import { systemReason } from '@/lib/base/system-reason'
import { some } from '@/lib/base/text'
import { writeConnectors } from '@/lib/domain/formats/write'
import { BackupError, type BackupRecord } from '@/lib/tools/backup/format'
import { readBackup } from '@/lib/tools/backup/read-file'
import { unsealEntries, type Unsealed } from '@/lib/tools/backup/unseal'

/** Connect refuses fields that it does not know, so the teams are in an index beside its files. */
async function writeFolder(folder: string, connectors: Unsealed[]): Promise<void> {
  async function write(file: string, content: string | Uint8Array): Promise<void> {
    await mkdir(dirname(join(folder, file)), { recursive: true, mode: 0o700 })
    await writeFile(join(folder, file), content, { mode: 0o600, flag: 'wx' })
  }

  await mkdir(folder, { recursive: true, mode: 0o700 })
  // What is left of an earlier run could bring a deleted connector back.
  if ((await readdir(folder)).length > 0)
    throw new BackupError('not-empty', `${folder} is not empty. Name a new folder.`)
  const taken = new Set<string>()
  const index = []
  for (const connector of connectors) {
    const { config, ...facts } = connector
    const { filename, bytes } = writeConnectors([connector], 'json')
    const path = `${facts.cluster}${facts.source === 'held' ? '.held' : ''}/${filename}`
    // Many file systems ignore case.
    const file = taken.has(path.toLowerCase()) ? path.replace(/\.json$/, `~${taken.size}.json`) : path
    taken.add(file.toLowerCase())
    await write(file, bytes)
    index.push({ ...facts, file })
  }
  await write('index.json', `${JSON.stringify(index, null, 2)}\n`)
}

export async function unseal(file: string, { config, out }: { config?: string; out?: string }): Promise<void> {
  const keyring = new Keyring(config === undefined ? keysFromEnvironment() : loadKeys(config))
  const entries: BackupRecord[] = []
  const { head } = await readBackup(file, (entry) => {
    if (entry.topic !== 'history') entries.push(entry)
  })
  const { connectors, failures } = unsealEntries(head, entries, keyring)

  if (out === undefined) console.log(JSON.stringify(connectors, null, 2))
  else {
    await writeFolder(out, connectors).catch((error: NodeJS.ErrnoException) => {
      throw error.syscall ? new BackupError('file', `Cannot write to ${out}: ${systemReason(error)}.`) : error
    })
    console.log(`Wrote to ${out}, with secrets in clear. Connectors: ${connectors.length}. index.json has their teams.`)
  }

  // A name from an outside write may be empty, or hold anything.
  const label = ({ cluster, name }: { cluster: string; name: string }): string =>
    `${cluster}/${/^[\w.-]+$/.test(name) ? name : JSON.stringify(name)}`
  for (const [source, what] of [
    ['held', 'Outside writes that were waiting for an admin, marked "held"'],
    ['claim', 'Given as last applied, since the registry has no config in force for them'],
  ]) {
    const names = connectors.filter((each) => each.source === source).map(label)
    if (names.length > 0) console.error(`Warning: ${what}: ${some(names)}.`)
  }
  for (const failure of failures) console.error(`patchbay: Cannot open ${label(failure)}: ${failure.reason}`)
  if (failures.length > 0) process.exitCode = 1
}
