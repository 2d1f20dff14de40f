import { execFile } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { unique } from '@/e2e/support/names'
import { freePort } from '@/e2e/support/ports'
import { startChild } from '@/lib/entry/demo/child'

const run = promisify(execFile)
const DEBIAN = '/usr/lib/postgresql'

/** Debian keeps the server's programs off `PATH`. */
function program(name: string) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN) : []
  return versions.map((version) => join(DEBIAN, version, 'bin', name)).find(existsSync) ?? name
}

/** PostgreSQL refuses to run as root. */
function unprivileged(name: string, ...args: string[]): [string, string[]] {
  if (process.getuid?.() !== 0) return [program(name), args]
  return ['setpriv', ['--reuid=65534', '--regid=65534', '--clear-groups', program(name), ...args]]
}

/** A real PostgreSQL on loopback, with logical replication on. */
export async function startPostgres() {
  const dir = await mkdtemp(join(tmpdir(), 'patchbay-postgres-'))
  const [data, passwordFile, password, port] = [
    join(dir, 'data'),
    join(dir, 'password'),
    unique('password'),
    await freePort(),
  ]
  await chmod(dir, 0o777)
  await writeFile(passwordFile, password)
  const init = [
    '-D',
    data,
    '-U',
    'postgres',
    '-A',
    'scram-sha-256',
    `--pwfile=${passwordFile}`,
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  ]
  await run(...unprivileged('initdb', ...init), { cwd: dir })

  const settings = [
    'listen_addresses=127.0.0.1',
    `port=${port}`,
    'unix_socket_directories=',
    'wal_level=logical',
    'fsync=off',
  ]
  const [command, args] = unprivileged('postgres', '-D', data, ...settings.map((each) => `--${each}`))
  const server = startChild({ name: 'PostgreSQL', command, args, log: join(dir, 'postgres.log') })
  async function sql(statements: string, database = 'postgres') {
    const url = `postgresql://postgres:${password}@127.0.0.1:${port}/${encodeURIComponent(database)}`
    return (await run(program('psql'), ['-XAt', '-c', statements, url])).stdout.trim()
  }
  await server.waitUntil(async () => (await sql('SELECT 1')) === '1')

  async function close() {
    server.signal('SIGQUIT')
    await server.exited
    await rm(dir, { recursive: true, force: true })
  }
  return { port, sql, close }
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>
