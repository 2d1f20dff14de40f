import type { Child } from '@/lib/entry/demo/child'
import type { Link } from './link'

/** A place in the system, and whichever process fills it. */
export interface Victim {
  name: string
  /** All that connects it to the others. */
  links: Link[]
  kill(): Promise<void>
  /** Resolves when the new process is ready. */
  restart(): Promise<void>
  freeze(): void
  thaw(): void
}

export function jvmVictim(name: string, links: Link[], launch: () => Child, ready: () => Promise<boolean>) {
  let child = launch()
  async function end() {
    child.signal('SIGKILL')
    await child.exited
  }
  return {
    name,
    links,
    log: child.log,
    ready: () => child.waitUntil(ready),
    kill: end,
    /** For cleaning up. */
    end,
    restart: () => (child = launch()).waitUntil(ready),
    freeze: () => child.signal('SIGSTOP'),
    thaw: () => child.signal('SIGCONT'),
  }
}
