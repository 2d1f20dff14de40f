import { generateKeyPairSync } from 'node:crypto'
import { appendFile, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { unique } from '@/e2e/support/names'
import { freePort } from '@/e2e/support/ports'
import { startChild } from '@/lib/entry/demo/child'
import { pythonWith } from './python'

/** A new key: the private half as PEM, and the public half as a line of OpenSSH's files. */
function sshKey() {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const point = publicKey.export({ type: 'spki', format: 'der' }).subarray(-65)
  const fields = ['ecdsa-sha2-nistp256', 'nistp256', point].map((each) => Buffer.from(each))
  const wire = Buffer.concat(fields.flatMap((field) => [Buffer.from([0, 0, 0, field.length]), field]))
  return {
    pem: (passphrase?: string) =>
      privateKey.export({ type: 'sec1', format: 'pem', ...(passphrase && { cipher: 'aes-128-cbc', passphrase }) }),
    line: `ecdsa-sha2-nistp256 ${wire.toString('base64')}\n`,
  }
}

/** A real SFTP server, AsyncSSH, on loopback. */
export async function startSftpServer(log: string) {
  const python = await pythonWith('asyncssh', ['asyncssh==2.24.1'])
  const [dir, port] = [await mkdtemp(join(tmpdir(), 'patchbay-sftp-')), await freePort()]
  const [hostKey, userKey] = [sshKey(), sshKey()]
  await writeFile(join(dir, 'host-key'), hostKey.pem())
  await writeFile(join(dir, 'authorized-keys'), userKey.line)
  await mkdir(join(dir, 'home'))
  await rm(log, { force: true })
  const args = [resolve('e2e/interop/sftp-server.py'), String(port), dir]
  const child = startChild({ name: 'The SFTP server', command: python, args, log })
  await child.waitUntil(async () => (await readFile(log, 'utf8')).includes('listening'))
  const users: Record<string, string> = {}

  return {
    /** The key that any user may sign in with, under a passphrase. */
    privateKey: userKey.pem,
    /** Adds the server to the known hosts of a home folder, under 127.0.0.1 and not under localhost. */
    async makeKnown(home: string) {
      await mkdir(join(home, '.ssh'), { recursive: true })
      await appendFile(join(home, '.ssh/known_hosts'), `[127.0.0.1]:${port} ${hostKey.line}`)
    },
    /** Adds a user, and answers with what a card needs to sign in. */
    async user(username: string, password: string) {
      users[username] = password
      await writeFile(join(dir, 'users.next'), JSON.stringify(users))
      await rename(join(dir, 'users.next'), join(dir, 'users.json'))
      return { connectionHost: '127.0.0.1', connectionPort: String(port), username, password }
    },
    async folder(name = unique('folder')) {
      const path = join(dir, 'home', name)
      await mkdir(path, { recursive: true })
      const names = () => readdir(path)
      return {
        name,
        names,
        bodies: async () => Promise.all((await names()).map((file) => readFile(join(path, file)))),
        /** The file appears whole. */
        async put(file: string, body: Buffer | string) {
          const upload = join(dir, unique('upload'))
          await writeFile(upload, body)
          await rename(upload, join(path, file))
        },
      }
    },
    async stop() {
      await child.stop(1000)
      await rm(dir, { recursive: true, force: true })
    },
  }
}

export type SftpServer = Awaited<ReturnType<typeof startSftpServer>>
