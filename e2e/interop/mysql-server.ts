import { execFile } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir, userInfo } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { condaPrefix } from '@/e2e/support/conda'
import { freePort } from '@/e2e/support/ports'
import { startChild } from '@/lib/entry/demo/child'

const run = promisify(execFile)

/** A real MySQL on loopback, with its defaults. `sql` runs as root, through a socket in a private folder. */
export async function startMySql() {
  const bin = join(await condaPrefix('mysql', ['mysql-server=9.6', 'mysql-client=9.6']), 'bin')
  const dir = await mkdtemp(join(tmpdir(), 'patchbay-mysql-'))
  const port = await freePort()
  const socket = `--socket=${join(dir, 'socket')}`
  const own = ['--no-defaults', `--user=${userInfo().username}`, `--datadir=${join(dir, 'data')}`]
  await run(join(bin, 'mysqld'), [...own, '--initialize-insecure'])
  const args = [...own, socket, '--bind-address=127.0.0.1', `--port=${port}`, '--mysqlx=OFF', '--skip-name-resolve']
  const server = startChild({ name: 'MySQL', command: join(bin, 'mysqld'), args, log: join(dir, 'mysql.log') })

  async function sql(statements: string) {
    const client = ['--no-defaults', socket, '--user=root', '--default-character-set=utf8mb4', '-N', '-e', statements]
    return (await run(join(bin, 'mysql'), client)).stdout.trim()
  }
  await server.waitUntil(async () => (await sql('SELECT 1')) === '1')

  async function close() {
    await server.stop(0)
    await rm(dir, { recursive: true, force: true })
  }
  return { port, sql, close }
}

export type MySql = Awaited<ReturnType<typeof startMySql>>
