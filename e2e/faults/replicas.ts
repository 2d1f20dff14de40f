import type { Deployment } from '@/e2e/support/deployment'
import type { Json } from '@/e2e/support/http'
import type { ServeProcess } from '@/e2e/support/serve-process'
import type { FaultStack, Replica } from './stack'

export async function startReplica(stack: FaultStack, patchbay: Deployment, name: Replica) {
  const { kafka, connect } = stack.linksOf(name)
  const settings = (own: Json) => {
    own.kafka.brokers = kafka.map(({ address }) => address)
    own.clusters.dev.url = connect.url
  }
  const launch = () => patchbay.start({ only: name.startsWith('web') ? 'web' : 'worker', settings, wait: false })
  let process: ServeProcess = await launch()
  await process.ready()
  return {
    name,
    links: [...kafka, connect],
    process: () => process,
    kill: () => process.kill(),
    restart: async () => (process = await launch()).ready(),
    freeze: () => process.freeze(),
    thaw: () => process.thaw(),
  }
}

export type RunningReplica = Awaited<ReturnType<typeof startReplica>>
