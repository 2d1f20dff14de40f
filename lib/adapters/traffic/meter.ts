/** A rate is the mean over at least this time and this many steps, once there are so many. */
const WINDOW_MS = 60_000
const WINDOW_STEPS = 3
/** Connect commits once a minute by default. A commit is overdue after one and a half of its intervals. */
const COMMIT_MS = 60_000
const OVERDUE = 1.5

/**
 * The rate of one offset: a partition's end, or a sink's commit in it.
 *
 * Between commits, a sink's offset stands still while its records move. So the rate is taken only between samples at
 * which the offset was up to date: it had just advanced, there was nothing to commit, or the commit was overdue.
 */
export class Meter {
  perSecond: number | null = null
  private offset: number | null = null
  private count = 0
  /** A time and the count at that time, by turns. */
  private points: number[] = []
  private waitingSince: number
  private lastWait = 0
  private commitMs = COMMIT_MS

  constructor(at: number) {
    this.waitingSince = at
  }

  /** Says whether records have moved. `pending` means that some may have moved which the offset does not show yet. */
  add(at: number, offset: number | null, pending: boolean): boolean {
    const step = offset === null || this.offset === null ? 0 : offset - this.offset
    this.offset = offset
    if (step < 0) this.forget(at)
    const wait = at - this.waitingSince
    if (step > 0) {
      this.count += step
      // One long wait is an outage. Two in a row are a worker that commits less often.
      this.commitMs = Math.max(COMMIT_MS, Math.min(wait, this.lastWait))
      this.lastWait = wait
    }
    if (step > 0 || !pending) {
      this.waitingSince = at
      this.mark(at)
    } else if (wait > this.commitMs * OVERDUE) {
      this.points = [this.waitingSince, this.count]
      this.perSecond = 0
    }
    return step > 0
  }

  /** Takes the offset as it is, for a connector that moves nothing. */
  hold(at: number, offset: number | null): void {
    this.forget(at)
    this.offset = offset
    this.mark(at)
  }

  /** Offsets below this one are not going to be read, so passing them is no traffic. */
  skipTo(offset: number): void {
    if (this.offset !== null) this.offset = Math.max(this.offset, offset)
  }

  private forget(at: number): void {
    this.points = []
    this.perSecond = null
    this.waitingSince = at
  }

  private mark(at: number): void {
    const { points, count } = this
    points.push(at, count)
    while (points.length > 2 * (WINDOW_STEPS + 1) && at - points[2]! >= WINDOW_MS) points.splice(0, 2)
    const span = at - points[0]!
    this.perSecond = span > 0 ? ((count - points[1]!) * 1000) / span : null
  }
}
