import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import { join } from 'node:path'

/**
 * Gives Next keys of this process's own, since those of the build would be shared by every install.
 *
 * Next takes its preview keys only from a file, and the install may be read-only, so reads of that one path are
 * answered from memory. The build leaves no such file: a Next that reads it in another way fails to start.
 * Replicas need not agree on the keys, as Patchbay has neither a draft mode nor server actions.
 */
export function supplyNextKeys(webDir: string): void {
  process.env.NEXT_SERVER_ACTIONS_ENCRYPTION_KEY = randomBytes(32).toString('base64')

  const previewFile = join(webDir, '.next', 'server', 'preview-props.json')
  const preview = JSON.stringify({
    previewModeId: randomBytes(16).toString('hex'),
    previewModeSigningKey: randomBytes(32).toString('hex'),
    previewModeEncryptionKey: randomBytes(32).toString('hex'),
  })
  const answering = <Read extends (...args: never[]) => unknown>(read: Read, answer: unknown): Read =>
    new Proxy(read, { apply: (_, self, args) => (args[0] === previewFile ? answer : Reflect.apply(read, self, args)) })

  fs.readFileSync = answering(fs.readFileSync, preview)
  fs.promises.readFile = answering(fs.promises.readFile, Promise.resolve(preview))
}
