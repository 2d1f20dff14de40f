import { type Child, childDied } from './child'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const GRACE_MS = 10_000

export type Supervisor = ReturnType<typeof supervise>

/** Stops all of the demo's parts when a signal arrives, or when any child process ends. */
export function supervise() {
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
    /** Aborted by a signal, or with the error of the first child that ends. */
    signal: run.signal,
    /** Whether a person asked for the end. */
    interrupted: () => run.signal.reason === 'interrupted',
    /** Settles with the work, or rejects as soon as the run ends. */
    race,
    onStop: (step: () => unknown) => void steps.push(step),
    watch<T extends Child>(child: T): T {
      void child.exited.then((outcome) => run.abort(childDied(child, outcome)))
      // A child that is still starting is killed at once: it has nothing to save, and may ignore SIGTERM.
      steps.push(() => child.stop(started.has(child) ? GRACE_MS : 0))
      return child
    },
    /** Waits for the child's start-up, unless the run ends first. */
    async ready(child: Child, check: Promise<void>) {
      await race(check)
      started.add(child)
    },
    /** Undoes everything, last first. */
    async stop() {
      run.abort('stopped')
      for (const step of steps.splice(0).reverse()) await step()
      for (const signal of SIGNALS) process.off(signal, interrupt)
    },
  }
}
