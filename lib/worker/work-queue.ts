export interface WorkQueueOptions {
  /** How many names start at once. */
  concurrency: number
  /** A run that takes longer frees its slot. */
  slowMs: number
  /** Must not reject. */
  run(name: string): Promise<void>
}

/**
 * Runs several names at once, and never one name twice at once. A name that is woken while it runs is run once more
 * afterwards, so that no change is missed. A slow run frees its slot, so that no connector waits for another.
 */
export class WorkQueue {
  private readonly urgent = new Set<string>()
  private readonly waiting = new Set<string>()
  private readonly running = new Map<string, Promise<void>>()
  private readonly timers = new Map<string, NodeJS.Timeout>()
  private freeSlots: number
  private stopped = false

  constructor(private readonly options: WorkQueueOptions) {
    this.freeSlots = options.concurrency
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

  /** Replaces the name's earlier timer. */
  wakeIn(name: string, ms: number): void {
    if (this.stopped) return
    clearTimeout(this.timers.get(name))
    const fire = (): void => {
      this.timers.delete(name)
      this.wake(name)
    }
    this.timers.set(name, setTimeout(fire, ms))
  }

  /** Resolves when the name's run that is under way, if any, has ended. */
  async idle(name: string): Promise<void> {
    await this.running.get(name)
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
        if (this.stopped || this.freeSlots === 0) return
        if (this.running.has(name)) continue
        names.delete(name)
        this.start(name)
      }
    }
  }

  private start(name: string): void {
    let holdsSlot = true
    const freeSlot = (): void => {
      if (holdsSlot) this.freeSlots++
      holdsSlot = false
      this.fill()
    }
    this.freeSlots--
    const slowTimer = setTimeout(freeSlot, this.options.slowMs)
    // Thousands of runs that never wait for I/O must not keep requests and heartbeats from the event loop.
    const run = new Promise((resolve) => setImmediate(resolve))
      .then(() => this.options.run(name))
      .finally(() => {
        clearTimeout(slowTimer)
        this.running.delete(name)
        freeSlot()
      })
    this.running.set(name, run)
  }
}
