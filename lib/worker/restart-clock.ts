/** The time of day for one connector's restarts. While a restart is planned, it never goes back. */
export class RestartClock {
  private planned?: { nextAt: number; time: number; monotonic: number }

  read(nextAt: number | undefined, monotonic: number, time = Date.now()): number {
    if (nextAt === undefined) this.planned = undefined
    else if (nextAt !== this.planned?.nextAt) this.planned = { nextAt, time, monotonic }
    return this.planned ? Math.max(time, Math.floor(this.planned.time + monotonic - this.planned.monotonic)) : time
  }
}
