import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { answersOk, startChild } from '@/lib/entry/demo/child'

export function cliPath() {
  const file = fileURLToPath(new URL('../../dist/cli.js', import.meta.url))
  if (!existsSync(file)) throw new Error(`${file} is missing: run "npm run build" first.`)
  return file
}

/** Runs the built `patchbay` command to its end. */
export async function runCli(args: string[], { input = '', env = {} } = {}) {
  // Playwright sets FORCE_COLOR, and Node warns on standard error if NO_COLOR is set too.
  const { FORCE_COLOR, ...inherited } = process.env
  const child = spawn(process.execPath, [cliPath(), ...args], { env: { ...inherited, ...env }, timeout: 150_000 })
  child.stdin.on('error', () => {}).end(input)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { code: code as number | null, stdout, stderr }
}

interface ServeOptions {
  config: string
  port: number
  log: string
  only?: 'web' | 'worker'
  env?: Record<string, string>
}

/** One `patchbay serve` process. */
export function spawnServe({ config, port, log, only, env }: ServeOptions) {
  const args = [cliPath(), 'serve', '--config', config, '--port', String(port), ...(only ? ['--only', only] : [])]
  const child = startChild({
    name: `patchbay serve (${only ?? 'web and worker'})`,
    command: process.execPath,
    args,
    log,
    env,
  })
  const url = `http://127.0.0.1:${port}`
  const logs = () => readFileSync(log, 'utf8')
  let running = true
  void child.exited.then(() => (running = false))

  return {
    url,
    port,
    log,
    logs,
    pid: child.pid,
    exited: child.exited,
    isRunning: () => running,
    ready: () =>
      child
        .waitUntil(() => answersOk(`${url}/readyz`))
        .catch((error) => {
          throw new Error(`${error.message}\n${logs().slice(-4000)}`)
        }),
    async stop() {
      child.signal('SIGCONT')
      await child.stop()
    },
    async kill() {
      child.signal('SIGKILL')
      await child.exited
    },
    freeze: () => child.signal('SIGSTOP'),
    thaw: () => child.signal('SIGCONT'),
  }
}

export type ServeProcess = ReturnType<typeof spawnServe>
