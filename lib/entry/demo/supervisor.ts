import { type Child, childDied } from './child'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const GRACE_MS = 10_000

export interface Supervisor {
  /** Aborted by a signal, or with the error of the first child that ends. */
  signal: AbortSignal
  /** Whether a person asked for the end. */
  interrupted(): boolean
  watch<T extends Child>(child: T): T
  /** Waits for the child's start-up, unless the run ends first. */
  ready(child: Child, check: Promise<void>): Promise<void>
  /** Settles with the work, or rejects as soon as the run ends. */
  race<T>(work: Promise<T>): Promise<T>
  onStop(step: () => unknown): void
  /** Undoes everything, last first. */
  stop(): Promise<void>
}

/** Ties the demo's parts to one lifetime: a signal or any child's death ends them all. */
export function supervise(): Supervisor {
  const run = new AbortController()
  const ended = new Promise<never>((_, reject) => run.signal.addEventListener('abort', () => reject(run.signal.reason)))
  ended.catch(() => {})
  const steps: (() => unknown)[] = []
  const started = new Set<Child>()
  const race = <T>(work: Promise<T>): Promise<T> => Promise.race([ended, work])

  // The handler stays until the end: npm passes on a Ctrl-C that the terminal has already sent.
  const interrupt = (): void => run.abort('interrupted')
  for (const signal of SIGNALS) process.on(signal, interrupt)

  return {
    signal: run.signal,
    interrupted: () => run.signal.reason === 'interrupted',
    race,
    onStop: (step) => void steps.push(step),
    watch(child) {
      void child.exited.then((outcome) => run.abort(childDied(child, outcome)))
      // One that is still starting has nothing to save, and may not heed a request to stop.
      steps.push(() => child.stop(started.has(child) ? GRACE_MS : 0))
      return child
    },
    async ready(child, check) {
      await race(check)
      started.add(child)
    },
    async stop() {
      run.abort('stopped')
      for (const step of steps.splice(0).reverse()) await step()
      for (const signal of SIGNALS) process.off(signal, interrupt)
    },
  }
}
