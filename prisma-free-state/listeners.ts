import type { StoreLog } from './options'

/** Callbacks that cannot break their caller, or each other, by throwing. */
export class Listeners<Args extends unknown[]> {
  private readonly listeners = new Set<(...args: Args) => void>()

  constructor(private readonly log: StoreLog) {}

  add(listener: (...args: Args) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  call(...args: Args): void {
    for (const listener of this.listeners) {
      try {
        listener(...args)
      } catch (err) {
        this.log.warn({ err }, 'A listener of the store threw')
      }
    }
  }
}
