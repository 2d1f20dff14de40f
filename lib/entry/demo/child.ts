import { spawn } from 'node:child_process'
import { closeSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { within } from '@/lib/base/time'
import { DemoError } from './errors'

const START_TIMEOUT_MS = 240_000
const STOP_GRACE_MS = 15_000

export interface ChildOptions {
  name: string
  command: string
  args: string[]
  /** The file that its output is appended to. */
  log: string
  env?: Record<string, string>
}

export interface Child {
  name: string
  log: string
  pid: number | undefined
  /** Resolves with the exit code, the signal or the reason that it could not start. Never rejects. */
  exited: Promise<number | string>
  signal(signal: NodeJS.Signals): void
  /** Asks it to end, kills it after the grace period, and resolves once it is gone. */
  stop(graceMs?: number): Promise<void>
  /** Polls until the check passes. Rejects, naming the log, if the process ends first. */
  waitUntil(check: () => Promise<boolean>): Promise<void>
}

/**
 * Starts a process in a group of its own, so that Ctrl-C reaches only the parent, which can then stop its
 * children in order: Connect cannot shut down once its broker is gone.
 */
export function startChild({ name, command, args, log, env }: ChildOptions): Child {
  mkdirSync(dirname(log), { recursive: true })
  const output = openSync(log, 'a')
  const watchdog = startWatchdog()
  const child = spawn(command, args, {
    detached: true,
    env: { ...process.env, ...env },
    stdio: ['ignore', output, output],
  })
  watchdog.write(`${child.pid ?? ''}\n`)
  closeSync(output)

  let outcome: number | string | undefined
  const exited = new Promise<number | string>((resolve) => {
    child.once('exit', (code, signal) => resolve((outcome = code ?? signal ?? 'unknown')))
    child.on('error', (error) => resolve((outcome = error.message)))
  })
  void exited.then(() => watchdog.end('\n'))

  return {
    name,
    log,
    pid: child.pid,
    exited,
    signal: (signal) => void child.kill(signal),
    async stop(graceMs = STOP_GRACE_MS) {
      child.kill('SIGTERM')
      if ((await within(exited, graceMs)) === undefined) child.kill('SIGKILL')
      await exited
    },
    async waitUntil(check) {
      const deadline = Date.now() + START_TIMEOUT_MS
      while (!(await check().catch(() => false))) {
        if (outcome !== undefined) throw childDied({ name, log }, outcome)
        if (Date.now() > deadline) throw new DemoError('start-failed', `${name} did not become ready: see ${log}`)
        await sleep(200)
      }
    },
  }
}

export const childDied = ({ name, log }: Pick<Child, 'name' | 'log'>, outcome: number | string): DemoError =>
  new DemoError(
    'child-died',
    `${name} ended (${typeof outcome === 'number' ? `exit ${outcome}` : outcome}): see ${log}`,
  )

/**
 * A parent that is killed runs no clean-up, but its pipes close: a shell waiting on one ends the child. It reads the
 * child's id, and then a line that calls it off. Start it first, so that the child is never without it.
 */
function startWatchdog(): Writable {
  const watchdog = spawn('sh', ['-c', 'read pid && { read line || kill -9 "$pid"; }'], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  watchdog.on('error', () => {})
  return watchdog.stdin.on('error', () => {})
}

export async function answersOk(url: string): Promise<boolean> {
  const response = await fetch(url, { signal: AbortSignal.timeout(15_000) })
  await response.body?.cancel()
  return response.ok
}
