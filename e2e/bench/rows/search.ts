import type { Benchmark } from '@/e2e/bench/bench'
import { REGIONS, SUBJECTS, TEAMS } from '@/e2e/bench/configs'
import { type Fleet, fleets } from '@/e2e/bench/fleet'
import { interleave, percentile, range, timed } from '@/e2e/bench/measure'
import { atMost } from '@/e2e/bench/report'

const CLIENTS = 20
const REQUESTS = 300
const WARM_UP = 2
const ROUNDS = 4
const SORTS = ['name', '-name', 'team', 'type', 'health', '-changed']

/** Lists, filters and searches, which match anything from no connector to all. */
function query(turn: number, size: number) {
  const pick = (words: string[]) => words[Math.floor(turn / 8) % words.length]!
  const index = (turn * 7919) % size
  const kinds: Record<string, string>[] = [
    { sort: pick(SORTS) },
    { team: pick(TEAMS), health: 'running', sort: pick(SORTS) },
    { q: pick(SUBJECTS) },
    { q: `${pick(SUBJECTS).slice(0, 2 + (turn % 3))} ${pick(REGIONS)}`, team: pick(TEAMS) },
    { q: `.v${index}` },
    { q: `note_${index % 97}`, sort: pick(SORTS) },
    { q: `nothing-like-${turn}` },
    { q: pick(['camel', 'jsonconverter', 'card_number']) },
  ]
  return String(new URLSearchParams(kinds[turn % kinds.length]))
}

/** Each client asks again as soon as it has its answer. */
async function burst({ page, size }: Fleet, round: number) {
  const turns = range(REQUESTS).values()
  const latencies: number[] = []
  await Promise.all(
    range(CLIENTS).map(async () => {
      for (const turn of turns) latencies.push(await timed(() => page(query(round * REQUESTS + turn, size))))
    }),
  )
  return latencies
}

export const search: Benchmark = async (_bench, shared) => {
  const { usual, large } = await fleets(shared)
  const samples = await interleave(WARM_UP + ROUNDS, {
    usual: (round) => burst(usual, round),
    large: (round) => burst(large, round),
  })
  const [few, many] = [samples.usual, samples.large].map((all) => percentile(all.slice(WARM_UP).flat(), 0.95))
  const compared = atMost(3, many!, few!, 'with 1,000')
  const target = { text: `${compared.target.text}, and under 100 ms`, met: compared.target.met && many! < 100 }
  return [{ work: `Search and list, p95, 10,000 connectors, ${CLIENTS} clients`, ...compared, target }]
}
