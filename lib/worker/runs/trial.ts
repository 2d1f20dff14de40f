import { isConnectError } from '@/lib/adapters/connect/errors'
import type { RunReport } from '@/lib/adapters/records/run'
import { SCRATCH_TOPIC } from '@/lib/adapters/runs/scratch'
import { configSchema } from '@/lib/domain/connector/config'
import { isStoreError } from '@/prisma-free-state/errors'
import { failed, type RunContext } from './context'

const LEASE_CHECK_MS = 50

/** Keeps a trial's topics and connector for as long as its lease lasts. The web writes the samples and reads the results. */
export async function holdTrial(context: RunContext<'trial'>): Promise<RunReport | undefined> {
  const { run, names, store } = context
  const { keyring } = context.leader.runtime
  const left = (): number => (context.cancelled ? 0 : run.endsAt - Date.now())
  if (left() <= 0) return undefined
  const opened = keyring.openNote(run, run.config)
  if (!opened) return failed("The worker's settings lack the key that the web seals with.")
  try {
    const topics = run.reads ? [names.input, names.output] : [names.output]
    await Promise.all(topics.map((topic) => store.createTopic(topic, SCRATCH_TOPIC)))
    if (left() <= 0) return undefined
    await Promise.all([
      context.report({}),
      context.create(configSchema.parse(JSON.parse(opened)), context.options(left())),
    ])
  } catch (error) {
    if (isStoreError(error)) return failed(`${error.message}.`)
    if (!isConnectError(error, 'rejected')) throw error
    return { ...failed(error.message), refusal: keyring.sealNote(run, error.detail) }
  }
  await context.until(async () => left() <= 0, Infinity, LEASE_CHECK_MS)
}
