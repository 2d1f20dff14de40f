import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { freePort } from '@/e2e/support/ports'
import { cliPath } from '@/e2e/support/serve-process'
import { loopbackOnly } from '@/e2e/support/stack'

interface DemoOptions {
  port?: number
  node?: string
  cli?: string
  args?: string[]
  /** The user's own flags for Java. */
  jvmFlags?: string[]
}

export function spawnDemo(
  dir: string,
  { port, node = process.execPath, cli = cliPath(), args = [], jvmFlags = [] }: DemoOptions,
) {
  const env = { ...process.env, JAVA_TOOL_OPTIONS: jvmFlags.map((flag) => `"${flag}"`).join(' ') }
  const child = spawn(node, [cli, 'demo', '--data', dir, '--port', String(port), ...args], { env, cwd: dir })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const exited = once(child, 'close').then(([code]) => code)
  return {
    exited,
    output: () => output,
    signal(signal: NodeJS.Signals) {
      child.kill(signal)
      return exited
    },
    async ready() {
      const file = join(dir, 'demo.json')
      await expect
        .poll(() => existsSync(file) || child.exitCode !== null, { intervals: [200], timeout: 150_000 })
        .toBe(true)
      expect(child.exitCode, output).toBeNull()
      return JSON.parse(readFileSync(file, 'utf8'))
    },
  }
}

/** The flags that keep the demo's JVMs on this machine. Their hosts file goes into `dir`. */
export async function offlineFlags(dir: string) {
  mkdirSync(dir, { recursive: true })
  // The demo passes HTTPS on to the user's proxy. Nothing listens at this one, so nothing leaves the machine.
  return [await loopbackOnly(dir), '-Dhttps.proxyHost=127.0.0.1', `-Dhttps.proxyPort=${await freePort()}`]
}

export const test = base.extend<{
  dir: string
  installDir: string
  startDemo: (options?: DemoOptions) => Promise<ReturnType<typeof spawnDemo>>
}>({
  async installDir({}, use) {
    const dir = mkdtempSync(join(tmpdir(), 'patchbay install '))
    await use(dir)
    rmSync(dir, { recursive: true, force: true })
  },
  async dir({}, use) {
    const dir = mkdtempSync(join(tmpdir(), 'patchbay demo '))
    await use(dir)
    rmSync(dir, { recursive: true, force: true })
  },
  async startDemo({ dir }, use, info) {
    const offline = await offlineFlags(info.outputDir)
    const demos: ReturnType<typeof spawnDemo>[] = []
    await use(async ({ port, jvmFlags = [], ...options } = {}) => {
      demos.push(spawnDemo(dir, { ...options, port: port ?? (await freePort()), jvmFlags: [...offline, ...jvmFlags] }))
      return demos.at(-1)!
    })
    for (const demo of demos) await demo.signal('SIGINT')
  },
})
