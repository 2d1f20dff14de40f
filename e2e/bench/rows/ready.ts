import type { Benchmark } from '@/e2e/bench/bench'
import { NAMES, readWithKcat } from '@/e2e/bench/cold-replay'
import { typicalConnector } from '@/e2e/bench/configs'
import { download, interleave, median, range, timed, until } from '@/e2e/bench/measure'
import { CLUSTER, fill, produce, revisionOf } from '@/e2e/bench/records'
import { atMost } from '@/e2e/bench/report'
import type { Deployment } from '@/e2e/support/deployment'
import { Keyring } from '@/lib/adapters/records/keyring'
import { recordMessage } from '@/lib/adapters/records/registry'

const RECORDS = 100_000
const ROUNDS = 5

async function untilReady(deployment: Deployment) {
  const web = await deployment.start({ only: 'web', wait: false })
  const isReady = () => download(`${web.url}/readyz`).then(Boolean, () => false)
  return timed(() => until('readiness', isReady, { everyMs: 25 })).finally(() => web.kill())
}

/** A web process's start with a full registry, less its start with an empty one. */
export const ready: Benchmark = async (bench) => {
  const [empty, full] = [await bench.deployment(bench.stack.connect), await bench.deployment(bench.stack.connect)]
  const [store, keyring, connectors] = [bench.store(), new Keyring([full.key]), range(NAMES).map(typicalConnector)]
  for (const each of [empty, full]) await fill(bench, each, [])
  await untilReady(full)
  for (let records = 0; records < RECORDS; records += NAMES)
    await produce(
      store,
      connectors.map((each) =>
        recordMessage(full.topics.registry, { cluster: CLUSTER, keyring }, each.name, revisionOf(keyring, each)),
      ),
    )
  const samples = await interleave(ROUNDS, {
    empty: () => untilReady(empty),
    full: () => untilReady(full),
    kcat: () => timed(() => readWithKcat(bench.stack.brokers, full.topics.registry, RECORDS)),
  })
  const work = `What 100,000 records for 10,000 names add to the time until \`/readyz\`, median of ${ROUNDS}`
  return [{ work, ...atMost(6, median(samples.full) - median(samples.empty), median(samples.kcat), '`kcat`') }]
}
