import { statSync, type Stats } from 'node:fs'
import { BackupError } from './format'

/** A path that cannot be looked at fails with its own reason when it is opened. */
function statOf(path: string): Stats | undefined {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

/** A restore reads its file twice, and a backup takes its name by a rename, so a pipe or a device will do for neither. */
export function requirePlainFile(file: string): void {
  const stats = statOf(file)
  if (!stats || stats.isFile()) return
  const what = stats.isDirectory() ? 'a folder' : 'a pipe or a device'
  throw new BackupError('file', `${file} is ${what}. Give the path of a plain file.`)
}

/** The settings may hold the only copy of the keys, without which the backup is of no use. */
export function requireApartFrom(settingsFile: string, file: string): void {
  const [settings, target] = [statOf(settingsFile), statOf(file)]
  if (settings && settings.dev === target?.dev && settings.ino === target.ino)
    throw new BackupError('file', `${file} is the settings file. Give the backup another name.`)
}
