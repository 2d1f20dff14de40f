import { setTimeout as sleep } from 'node:timers/promises'
import type { Fault, Target } from './schedule'
import type { Victim } from './victim'

export interface Scene {
  victims: Record<Target, Victim[]>
  /** The one of its kind whose loss hurts most, if there is one. */
  leaderOf(target: Target): Promise<Victim | undefined>
  note(line: string): void
}

async function strike(victim: Victim, { action, forMs, silently }: Fault) {
  if (action === 'kill') {
    await victim.kill()
    await sleep(forMs)
    await victim.restart()
  } else if (action === 'freeze') {
    victim.freeze()
    await sleep(forMs)
    victim.thaw()
  } else {
    const mends = victim.links.map((link) => link.sever(silently))
    await sleep(forMs)
    for (const mend of mends) mend()
  }
}

/** Faults overlap, but each victim suffers one at a time. Resolves, with the kinds inflicted, once all are healed. */
export function inflict(faults: Fault[], { victims, leaderOf, note }: Scene) {
  const busy = new Map<Victim, Promise<void>>()

  async function choose({ target, draw }: Fault) {
    const leader = await leaderOf(target)
    if (leader && !busy.has(leader)) return leader
    const free = victims[target].filter((victim) => !busy.has(victim))
    const candidates = free.length > 0 ? free : victims[target]
    return candidates[Math.floor(draw * candidates.length)]!
  }

  return Promise.all(
    faults.map(async (fault) => {
      await sleep(fault.atMs)
      const victim = await choose(fault)
      const healed = (busy.get(victim) ?? Promise.resolve()).then(async () => {
        note(`${fault.action} ${victim.name}${fault.action === 'cut' && fault.silently ? ', silently' : ''}`)
        await strike(victim, fault)
        note(`${victim.name} is back`)
      })
      busy.set(victim, healed)
      await healed
      if (busy.get(victim) === healed) busy.delete(victim)
      return `${fault.target} ${fault.action}`
    }),
  )
}
