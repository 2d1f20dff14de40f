import { sameCluster, type MirrorRoute } from './route'

/** More than any list of names such as `orders,a.orders` would account for. */
const LAPS = 6
const MAX_STEPS = 40
const MAX_TRAILS = 300

interface Trail {
  topic: string
  at: string[]
  laps: number
  through: MirrorRoute[]
}

/**
 * Follows example topics from mirror to mirror. If one keeps coming back through `route`, answers with the other
 * mirrors on its way: none, for a mirror that copies its own copies.
 */
export function findLoop(route: MirrorRoute, others: MirrorRoute[]): MirrorRoute[] | undefined {
  const routes = [route, ...others]
  let trails = [...new Set(routes.flatMap(({ examples }) => examples))]
    .slice(0, MAX_TRAILS * 4)
    .flatMap((example): Trail[] => {
      const topic = route.copyOf(example)
      return topic ? [{ topic, at: route.to, laps: 1, through: [] }] : []
    })

  for (let step = 0; step < MAX_STEPS && trails.length > 0; step++) {
    const next = new Map<string, Trail>()
    for (const trail of trails) {
      for (const each of routes) {
        const topic = next.size < MAX_TRAILS && sameCluster(each.from, trail.at) && each.copyOf(trail.topic)
        if (!topic) continue
        const laps = trail.laps + Number(each === route)
        const through = each === route || trail.through.includes(each) ? trail.through : [...trail.through, each]
        if (laps === LAPS) return through
        next.set(`${laps} ${each.to.join()} ${topic}`, { topic, at: each.to, laps, through })
      }
    }
    trails = [...next.values()]
  }
}
