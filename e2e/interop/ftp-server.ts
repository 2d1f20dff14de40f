import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { condaPrefix } from '@/e2e/support/conda'
import { freePort } from '@/e2e/support/ports'
import { startChild } from '@/lib/entry/demo/child'

/** A real FTP server on loopback, with one user, who may write. `login` is in the names of the Kamelets' properties. */
export async function startFtpServer() {
  const prefix = await condaPrefix('ftp', ['python=3.11', 'pyftpdlib'])
  const dir = await mkdtemp(join(tmpdir(), 'patchbay-ftp-'))
  const [root, log, port] = [join(dir, 'files'), join(dir, 'ftp.log'), String(await freePort())]
  const login = { connectionHost: '127.0.0.1', connectionPort: port, username: 'ada', password: 'made-up' }
  await mkdir(root)
  const options = ['-i', login.connectionHost, '-p', port, '-d', root, '-u', login.username, '-P', login.password, '-w']
  const child = startChild({
    name: 'FTP',
    command: join(prefix, 'bin/python'),
    args: ['-m', 'pyftpdlib', ...options],
    log,
  })
  await child.waitUntil(async () => (await readFile(log, 'utf8')).includes('starting FTP server'))
  return {
    root,
    login,
    async stop() {
      await child.stop()
      await rm(dir, { recursive: true, force: true })
    },
  }
}
