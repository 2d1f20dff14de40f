export interface QueueOptions {
  /** How many names start at once. */
  width: number
  /** A run that takes longer gives up its place, so that hanging names cannot starve the others. */
  patienceMs: number
  /** Must not reject. */
  run(name: string): Promise<void>
}

/** Runs names: one run at a time per name, several names at once. A name woken while it runs, runs again. */
export class Queue {
  private readonly urgent = new Set<string>()
  private readonly waiting = new Set<string>()
  private readonly running = new Map<string, Promise<void>>()
  private readonly timers = new Map<string, NodeJS.Timeout>()
  private places: number
  private stopped = false

  constructor(private readonly options: QueueOptions) {
    this.places = options.width
  }

  /** How many names wait for a run. */
  get backlog(): number {
    return this.urgent.size + this.waiting.size
  }

  /** An urgent name goes ahead of the others. */
  wake(name: string, { urgent = false } = {}): void {
    if (this.stopped) return
    if (urgent) {
      this.waiting.delete(name)
      this.urgent.add(name)
    } else if (!this.urgent.has(name)) this.waiting.add(name)
    this.fill()
  }

  /** Replaces the name's earlier alarm. */
  wakeIn(name: string, ms: number): void {
    if (this.stopped) return
    clearTimeout(this.timers.get(name))
    const ring = (): void => {
      this.timers.delete(name)
      this.wake(name)
    }
    this.timers.set(name, setTimeout(ring, ms))
  }

  /** Starts nothing more, and resolves when the runs under way have ended. */
  async stop(): Promise<void> {
    this.stopped = true
    for (const timer of this.timers.values()) clearTimeout(timer)
    await Promise.all(this.running.values())
  }

  private fill(): void {
    for (const names of [this.urgent, this.waiting]) {
      for (const name of names) {
        if (this.stopped || this.places === 0) return
        if (this.running.has(name)) continue
        names.delete(name)
        this.start(name)
      }
    }
  }

  private start(name: string): void {
    let holdsPlace = true
    const makeRoom = (): void => {
      if (holdsPlace) this.places++
      holdsPlace = false
      this.fill()
    }
    this.places--
    const patience = setTimeout(makeRoom, this.options.patienceMs)
    // Thousands of runs that never wait for I/O must not keep requests and heartbeats from the event loop.
    const run = new Promise((resolve) => setImmediate(resolve))
      .then(() => this.options.run(name))
      .finally(() => {
        clearTimeout(patience)
        this.running.delete(name)
        makeRoom()
      })
    this.running.set(name, run)
  }
}
