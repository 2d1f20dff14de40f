/** Promises that wait for a condition, which is tested again whenever its owner says that something changed. */
export class Conditions {
  private readonly tests = new Set<() => void>()

  changed(): void {
    for (const test of this.tests) test()
  }

  /** Rejects with what `condition` throws, or with the signal's reason. */
  until(condition: () => unknown, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const test = (): void => {
        try {
          signal?.throwIfAborted()
          if (!condition()) return
          resolve()
        } catch (error) {
          reject(error)
        }
        this.tests.delete(test)
        signal?.removeEventListener('abort', test)
      }
      this.tests.add(test)
      signal?.addEventListener('abort', test)
      test()
    })
  }
}
