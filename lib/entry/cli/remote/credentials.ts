import { randomUUID } from 'node:crypto'
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '@/lib/adapters/records/json-record'
import { systemReason } from '@/lib/base/system-reason'
import { loginSchema } from '@/lib/contract/login-request'
import { Failure } from './failure'

export interface Credentials {
  /** An origin, with no slash at its end. */
  url: string
  token: string
}

export type Login = z.infer<typeof loginSchema>

const loginsSchema = z.object({
  /** The server of the last login. */
  current: z.string().optional(),
  /** By origin, so that a token only ever goes to the server that gave it. */
  servers: z.record(z.string(), loginSchema),
})
export type Logins = z.infer<typeof loginsSchema>

export function loginsFile(): string {
  const base = process.env.XDG_CONFIG_HOME
  return join(base && isAbsolute(base) ? base : join(homedir(), '.config'), 'patchbay', 'logins.json')
}

export async function readLogins(): Promise<Logins> {
  const file = loginsFile()
  let bytes: Buffer
  try {
    bytes = await readFile(file)
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT') return { servers: {} }
    throw new Failure('file', `Cannot read ${file}: ${systemReason(error)}.`)
  }
  const logins = loginsSchema.safeParse(parseJson(bytes)).data
  if (!logins) throw new Failure('file', `${file} is damaged. Delete it, and run "patchbay login URL".`)
  return logins
}

export async function writeLogins(logins: Logins): Promise<void> {
  const file = loginsFile()
  const draft = `${file}.${randomUUID()}`
  try {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 })
    await writeFile(draft, `${JSON.stringify(logins, null, 2)}\n`, { mode: 0o600, flag: 'wx' })
    await rename(draft, file)
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {})
    throw new Failure('file', `Cannot write ${file}: ${systemReason(error)}.`)
  }
}

function originOf(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url?.username || url?.password)
    throw new Failure('bad-url', "A server's address takes no user or password. Set PATCHBAY_TOKEN.")
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url.origin
  throw new Failure('bad-url', `"${text}" is no server's address: it must begin with http:// or https://.`)
}

/** The server that was given, or else that of `PATCHBAY_URL`, or else that of the last login. */
export async function resolveServer(given?: string): Promise<string> {
  const url = given ?? (process.env.PATCHBAY_URL || (await readLogins()).current)
  if (url !== undefined) return originOf(url)
  throw new Failure('no-server', 'No server is named. Run "patchbay login URL", or set PATCHBAY_URL.')
}

export async function resolveCredentials(options: { url?: string } = {}): Promise<Credentials> {
  const token = process.env.PATCHBAY_TOKEN?.trim()
  if (token) {
    if (!/^[!-~]+$/.test(token))
      throw new Failure('bad-token', 'PATCHBAY_TOKEN holds a space or another character that no token has.')
    // The server of the last login may not be the one that this token is for.
    if (options.url === undefined && !process.env.PATCHBAY_URL)
      throw new Failure('no-server', 'PATCHBAY_TOKEN is set, so name its server with PATCHBAY_URL or --url.')
    return { url: await resolveServer(options.url), token }
  }

  const url = await resolveServer(options.url)
  const login = (await readLogins()).servers[url]
  const cure = `Run "patchbay login ${url}"`
  if (!login) throw new Failure('no-token', `You are not logged in to ${url}. ${cure}, or set PATCHBAY_TOKEN.`)
  if (Date.parse(login.expires) <= Date.now())
    throw new Failure('expired', `Your login expired at ${login.expires}. ${cure}.`)
  return { url, token: login.token }
}
