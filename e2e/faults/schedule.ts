import { seeded } from './random'

export type Target = 'web' | 'worker' | 'broker' | 'connect'
type Action = 'kill' | 'freeze' | 'cut'
type Kind = readonly [Target, Action]

export interface Fault {
  target: Target
  action: Action
  atMs: number
  /** Until the restart, the thaw or the repair. */
  forMs: number
  /** A cut that drops bytes, where the other sort resets connections. */
  silently: boolean
  /** Picks the victim when none leads. From 0 up to 1. */
  draw: number
}

const ROUND_MS = 20_000
const ACTIONS = ['kill', 'freeze', 'cut'] as const
const OURS = ACTIONS.flatMap((action): Kind[] => [
  ['web', action],
  ['worker', action],
])
/** With all of these in every round, Kafka would be away so long that the other faults would meet no writes. */
const HALVES: Kind[][] = [
  [
    ['connect', 'kill'],
    ['broker', 'freeze'],
    ['broker', 'cut'],
  ],
  [
    ['broker', 'kill'],
    ['connect', 'freeze'],
    ['connect', 'cut'],
  ],
]

export const KINDS = [...OURS, ...HALVES.flat()].map((kind) => kind.join(' '))

/** A worker's outage straddles its lease and its session, and a broker's the 3 s after which it is replaced. */
const OUTAGE_MS: Record<Target, [number, number]> = {
  web: [500, 4000],
  worker: [3000, 8000],
  broker: [1500, 5500],
  connect: [1000, 4000],
}

/** Even and odd seeds share the faults of Kafka and Connect. A run that lacks either sort gives each seed all. */
export function schedule(seed: number, seeds: number[], seconds: number): Fault[] {
  const random = seeded(`faults ${seed}`)
  const shared = seeds.some((other) => other % 2 !== seed % 2)
  const kinds = [...OURS, ...(shared ? HALVES[seed % 2]! : HALVES.flat())]
  const rounds = Math.max(1, Math.round((seconds * 1000) / ROUND_MS))
  const deck = Array.from({ length: rounds }, () => random.shuffle(kinds)).flat()
  const slotMs = (seconds * 1000) / (deck.length + 1)
  return deck.map(([target, action], slot) => ({
    target,
    action,
    atMs: random.between((slot + 1) * slotMs, (slot + 2) * slotMs),
    forMs: action === 'kill' ? random.between(0, 500) : random.between(...OUTAGE_MS[target]),
    silently: random.next() < 0.5,
    draw: random.next(),
  }))
}
