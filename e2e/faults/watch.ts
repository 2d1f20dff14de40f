import { setTimeout as sleep } from 'node:timers/promises'

/** Looks until `done`, or for so many minutes, and gives the last sight either way. */
export async function watch<Sight>(look: () => Promise<Sight>, done: (sight: Sight) => boolean, minutes = 1) {
  for (const deadline = Date.now() + minutes * 60_000; ; await sleep(300)) {
    const sight = await look()
    if (done(sight) || Date.now() > deadline) return sight
  }
}
