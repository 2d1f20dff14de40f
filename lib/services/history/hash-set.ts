import { hash } from 'node:crypto'

/** 52 bits of a text's hash, and never 0. Among a million texts, two share one in about one case of 9,000. */
export const hashOf = (text: string): number => parseInt(hash('sha1', text).slice(0, 13), 16) || 1

/** A set of such hashes in one typed array. A `Set` of a million takes three times the memory, all of it on the heap. */
export class HashSet {
  private slots = new Float64Array(1024)
  size = 0

  /** False if it was there already. */
  add(value: number): boolean {
    let at = value % this.slots.length
    for (; this.slots[at] !== 0; at = (at + 1) % this.slots.length) if (this.slots[at] === value) return false
    this.slots[at] = value
    if (++this.size > this.slots.length * 0.7) this.grow()
    return true
  }

  private grow(): void {
    const former = this.slots
    ;[this.slots, this.size] = [new Float64Array(2 * former.length), 0]
    for (const value of former) if (value !== 0) this.add(value)
  }
}
