export type Attempt<Value> = { value: Value; failure?: undefined } | { value?: undefined; failure: string }

/** For one call to a service. */
export const CALL_MS = 8000
/** For reading a topic whole. */
export const REPLAY_MS = 30_000

/** Never rejects, and settles by the deadline. The work itself ends when the examination closes its connections. */
export async function attempt<Value>(work: Promise<Value>, timeoutMs: number): Promise<Attempt<Value>> {
  let timer: NodeJS.Timeout | undefined
  const late = new Promise<Attempt<Value>>((resolve) => {
    timer = setTimeout(() => resolve({ failure: `There was no answer within ${timeoutMs / 1000} s.` }), timeoutMs)
  })
  const done = work.then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: error instanceof Error ? error.message : String(error) }),
  )
  return Promise.race([done, late]).finally(() => clearTimeout(timer))
}

/** Callers who ask while `work` runs share its answer. */
export function oneAtATime<Value>(work: () => Promise<Value>): () => Promise<Value> {
  let running: Promise<Value> | undefined
  return () => (running ??= work().finally(() => (running = undefined)))
}
