import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { DemoError } from './errors'
import { portsSchema } from './ports'
import { credentialsSchema, newCredentials } from './settings'

const stateSchema = z.object({
  credentials: credentialsSchema,
  /** The ports that the example connectors were saved with. Absent until they have been. */
  examplePorts: portsSchema.optional(),
})

/** What one run leaves for the next. */
export type State = z.infer<typeof stateSchema>

export const defaultDataDir = (): string =>
  join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'patchbay', 'demo')

/** Readable by its owner alone, and never seen half written. */
export function writePrivate(file: string, content: string): void {
  writeFileSync(`${file}.partial`, content, { mode: 0o600 })
  renameSync(`${file}.partial`, file)
}

export const saveState = (dir: string, state: State): void =>
  writePrivate(join(dir, 'state.json'), JSON.stringify(state, null, 2))

export function loadState(dir: string): State {
  const file = join(dir, 'state.json')
  if (!existsSync(file)) saveState(dir, { credentials: newCredentials() })
  try {
    return stateSchema.parse(JSON.parse(readFileSync(file, 'utf8')))
  } catch {
    throw new DemoError('bad-data', `${file} is damaged: restore it, or pass --data with a new folder.`)
  }
}

/** Claims the folder for this process, and returns the function that gives it up. A dead owner's claim is taken over. */
export function lockDataDir(dir: string): () => void {
  const file = join(dir, 'demo.pid')
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 })
    if (existsSync(file)) {
      const owner = Number(readFileSync(file, 'utf8'))
      if (isAnotherProcess(owner)) {
        const advice = `stop it, or pass --data with another folder (if that is no demo, delete ${file})`
        throw new DemoError('already-running', `A demo is already running on ${dir} as process ${owner}: ${advice}.`)
      }
      rmSync(file)
    }
    writeFileSync(file, String(process.pid), { flag: 'wx' })
  } catch (error) {
    if (error instanceof DemoError) throw error
    throw new DemoError('bad-data', `Cannot keep the demo's data in ${dir}: ${(error as Error).message}`)
  }
  return () => rmSync(file, { force: true })
}

function isAnotherProcess(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0)
  } catch {
    return false
  }
}
