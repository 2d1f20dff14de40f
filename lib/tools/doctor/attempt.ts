import pTimeout from 'p-timeout'

export type Attempt<Value> = { value: Value; failure?: undefined } | { value?: undefined; failure: string }

/** The deadline for one call to a service. */
export const CALL_MS = 8000
/** The deadline for reading a whole topic. */
export const REPLAY_MS = 30_000

/** Settles by the deadline and never rejects. The work itself ends when the checkup closes its connections. */
export const attempt = <Value>(work: Promise<Value>, milliseconds: number): Promise<Attempt<Value>> =>
  pTimeout(work, { milliseconds, message: `There was no answer within ${milliseconds / 1000} s.` }).then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: error instanceof Error ? error.message : String(error) }),
  )
